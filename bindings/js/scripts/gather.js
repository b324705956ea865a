// Copies in the files that the package shares with the rest of the repository.
import { copyFileSync } from "node:fs";
import { basename } from "node:path";

for (const path of ["data/3x3.tbl", "LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${path}`, basename(path));
}
