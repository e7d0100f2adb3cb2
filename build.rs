fn main() {
    // These folders are embedded whole, which the compiler cannot tell by itself.
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=static");
}
