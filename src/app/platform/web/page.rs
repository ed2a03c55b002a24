//! The page around the game. `web/host.js` is the other side.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = vivariumHost)]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(details: &str);
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    #[wasm_bindgen(js_name = isTouchOnly)]
    pub fn is_touch_only() -> bool;
    #[wasm_bindgen(js_name = isApple)]
    pub fn is_apple() -> bool;
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(fills: bool);
    #[wasm_bindgen(js_name = onFullScreenEnded)]
    fn listen_for_end_of_full_screen(listener: &Closure<dyn Fn()>);
    #[wasm_bindgen(js_name = setClosable)]
    pub fn set_closable(is_anything_open: bool);
    #[wasm_bindgen(js_name = onBack)]
    fn listen_for_back(listener: &Closure<dyn Fn()>);
    #[wasm_bindgen(js_name = isProbed)]
    pub fn is_probed() -> bool;
    #[wasm_bindgen(js_name = tellProbe)]
    pub fn tell_probe(state: &str);
    pub fn address() -> String;
    #[wasm_bindgen(js_name = randomSeed)]
    pub fn random_seed() -> u64;
    #[wasm_bindgen(js_name = onLink)]
    fn listen_for_links(listener: &Closure<dyn Fn(String)>);
    #[wasm_bindgen(js_name = onLeaving)]
    fn listen_for_leaving(listener: &Closure<dyn Fn() -> bool>);
    #[wasm_bindgen(js_name = onHiding)]
    fn listen_for_hiding(listener: &Closure<dyn Fn()>);
}

/// What it would cost to leave the page now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Safe,
    /// The browser should ask first.
    LosesWork,
}

/// Listens for the link in the page's address, and for any that is put there later.
pub fn on_link(listener: impl Fn(String) + 'static) {
    let listener = Closure::<dyn Fn(String)>::new(listener);
    listen_for_links(&listener);
    listener.forget();
}

/// Listens for the page being hidden. It gets no frames then, and a phone may kill it with no further event.
pub fn on_hiding(listener: impl Fn() + 'static) {
    let listener = Closure::<dyn Fn()>::new(listener);
    listen_for_hiding(&listener);
    listener.forget();
}

/// Listens for the page being left, or losing its graphics.
pub fn on_leaving(listener: impl Fn() -> Leaving + 'static) {
    let listener = Closure::<dyn Fn() -> bool>::new(move || listener() == Leaving::LosesWork);
    listen_for_leaving(&listener);
    listener.forget();
}

/// Listens for the browser ending the full screen, as it does on Esc without passing the key on.
pub fn on_full_screen_ended(listener: impl Fn() + 'static) {
    let listener = Closure::<dyn Fn()>::new(listener);
    listen_for_end_of_full_screen(&listener);
    listener.forget();
}

/// Listens for the browser's Back, while something is open that it should close.
pub fn on_back(listener: impl Fn() + 'static) {
    let listener = Closure::<dyn Fn()>::new(listener);
    listen_for_back(&listener);
    listener.forget();
}
