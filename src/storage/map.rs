//! A mapped file that knows whether it has been written to.
//!
//! A map shows every later write to its file, so checksums that held once prove nothing for long. A
//! write changes the file's times before it changes the bytes. So what was read is good if the times
//! are still the same afterwards. Only a program that writes through a map of its own can evade that.
#![allow(unsafe_code)]

use std::{
    fs::{File, Metadata},
    io,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::SystemTime,
};

use memmap2::Mmap;

use crate::format::TableError;

pub(super) struct Map {
    /// It comes first, so that it is dropped before its pages are.
    #[cfg(unix)]
    guard: lost_pages::Guard,
    bytes: Mmap,
    file: File,
    modified: Option<SystemTime>,
    /// The [`status_time`] at which the bytes were last known to be good.
    status_time: AtomicUsize,
}

impl Map {
    /// # Safety
    ///
    /// Rust assumes that the bytes of a slice never change, so nothing should write to the file. If
    /// something does, all that was read since must be thrown away: see [`Map::check_unchanged`].
    pub unsafe fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let found = file.metadata()?;
        // SAFETY: the caller's duty.
        let bytes = unsafe { Mmap::map(&file) }?;
        Ok(Self {
            #[cfg(unix)]
            guard: lost_pages::Guard::over(&bytes),
            bytes,
            file,
            modified: found.modified().ok(),
            status_time: status_time(&found).into(),
        })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.bytes.advise(memmap2::Advice::HugePage);
    }

    /// `has_same_bytes` decides where the times cannot: a rename over the file leaves the same trace as
    /// a write whose time of modification was put back.
    pub fn check_unchanged(&self, has_same_bytes: impl Fn() -> bool) -> Result<(), TableError> {
        let found = self.file.metadata()?;
        let is_same =
            found.modified().ok() == self.modified && found.len() == self.bytes.len() as u64;
        let is_good =
            is_same && (status_time(&found) == self.status_time.load(Relaxed) || has_same_bytes());
        #[cfg(unix)]
        let is_good = is_good && !self.guard.has_lost_pages();
        if !is_good {
            return Err(TableError::Changed);
        }
        self.status_time.store(status_time(&found), Relaxed);
        Ok(())
    }
}

/// When anything about the file last changed, which no program can set. It is only ever compared.
#[cfg(unix)]
fn status_time(found: &Metadata) -> usize {
    use std::os::unix::fs::MetadataExt;

    (found.ctime() as usize).wrapping_mul(1_000_000_000).wrapping_add(found.ctime_nsec() as usize)
}

#[cfg(not(unix))]
fn status_time(_: &Metadata) -> usize {
    0
}

/// Reading a page that its file has lost, as when `cp` empties the file first, raises SIGBUS. That
/// would end the process with no message, so a handler puts zeros in the map's place instead.
#[cfg(unix)]
mod lost_pages {
    use std::{
        ffi::{c_int, c_void},
        iter, mem, ptr,
        sync::{
            OnceLock,
            atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        },
    };

    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

    /// A link in a list that only grows, which a signal handler can walk without a lock.
    #[derive(Default)]
    struct Region {
        /// 0 while the link is free.
        start: AtomicUsize,
        len: AtomicUsize,
        is_lost: AtomicBool,
        next: OnceLock<Box<Region>>,
    }

    static REGIONS: OnceLock<Box<Region>> = OnceLock::new();
    static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

    pub struct Guard(&'static Region);

    impl Guard {
        /// It must be dropped before `map` is unmapped.
        pub fn over(map: &[u8]) -> Self {
            EARLIER_ACTION.get_or_init(install_handler);
            let mut region = REGIONS.get_or_init(Box::default);
            while region.start.compare_exchange(0, map.as_ptr().addr(), SeqCst, SeqCst).is_err() {
                region = region.next.get_or_init(Box::default);
            }
            region.is_lost.store(false, SeqCst);
            region.len.store(map.len(), SeqCst);
            Self(region)
        }

        pub fn has_lost_pages(&self) -> bool {
            self.0.is_lost.load(SeqCst)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            self.0.len.store(0, SeqCst);
            self.0.start.store(0, SeqCst);
        }
    }

    fn install_handler() -> libc::sigaction {
        // SAFETY: zeros are a valid `sigaction`, and the handler has the signature of SA_SIGINFO.
        unsafe {
            let [mut action, mut earlier]: [libc::sigaction; 2] = mem::zeroed();
            action.sa_sigaction = on_bus_error as Handler as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &action, &mut earlier);
            earlier
        }
    }

    /// The read is tried again on return. A signal that is not ours goes to the earlier handler.
    extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
        // SAFETY: the system hands over a valid `info`, which has an address for this signal.
        let address = unsafe { (*info).si_addr() }.addr();
        for region in iter::successors(REGIONS.get(), |region| region.next.get()) {
            let (start, len) = (region.start.load(SeqCst), region.len.load(SeqCst));
            if address.wrapping_sub(start) < len {
                region.is_lost.store(true, SeqCst);
                let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
                // SAFETY: these are the pages of a map that is being read, and so is still ours.
                if unsafe { libc::mmap(start as _, len, libc::PROT_READ, flags, -1, 0) }
                    != libc::MAP_FAILED
                {
                    return;
                }
            }
        }
        let Some(earlier) = EARLIER_ACTION.get() else { return };
        // SAFETY: the system gave us this action, and its flags tell which signature its handler has.
        unsafe {
            match earlier.sa_sigaction {
                libc::SIG_DFL | libc::SIG_IGN => {
                    libc::sigaction(signal, earlier, ptr::null_mut());
                    libc::raise(signal);
                }
                handler if earlier.sa_flags & libc::SA_SIGINFO != 0 => {
                    mem::transmute::<usize, Handler>(handler)(signal, info, context);
                }
                handler => mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
            }
        }
    }
}
