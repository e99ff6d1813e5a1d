fn main() {
    // `include_dir!` does not notice a change by itself.
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=recordings");
}
