//! Gives the program the 8 MB main stack on Windows that it has elsewhere. The deepest trees overflow the usual 1 MB.

fn main() {
    const STACK_BYTES: usize = 8 << 20;
    let target = |part: &str| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
