//! Files that are opened from the Finder. macOS names them in a message to the running program, and not as arguments.

#![allow(unsafe_code, reason = "winit 0.30 does not pass this message on, so its delegate is taught to")]

use std::sync::OnceLock;

use objc2::runtime::{AnyClass, AnyObject, Sel};
use objc2::{ffi, sel};
use objc2_foundation::{NSArray, NSURL};

use crate::app::platform::mail::{self, Mailbox};
use crate::sandbox::{Action, Source};

type Method = extern "C" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

static MAILBOX: OnceLock<Mailbox> = OnceLock::new();

/// The event loop must have been made, and must not yet run: the first files arrive as it starts.
pub fn listen(mailbox: Mailbox) {
    let Some(delegate) = AnyClass::get("WinitApplicationDelegate") else { return };
    MAILBOX.get_or_init(|| mailbox);
    let class = std::ptr::from_ref(delegate).cast_mut().cast();
    // SAFETY: `Method` and the encoding both give the signature of `application:openURLs:`, by which it is called.
    unsafe {
        let method = std::mem::transmute::<Method, unsafe extern "C" fn()>(open_urls);
        ffi::class_addMethod(class, sel!(application:openURLs:).as_ptr(), Some(method), c"v@:@@".as_ptr());
    }
}

extern "C" fn open_urls(_delegate: &AnyObject, _: Sel, _application: &AnyObject, urls: &NSArray<NSURL>) {
    let Some(mailbox) = MAILBOX.get() else { return };
    // SAFETY: `path` takes no arguments, and may be asked of any URL.
    let paths = urls.iter().filter_map(|url| unsafe { url.path() });
    for (index, path) in paths.enumerate() {
        mailbox.post(Action::Open(Source::Path(path.to_string().into()), mail::purpose_of_drop(index)));
    }
}
