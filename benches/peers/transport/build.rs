fn main() {
    println!("cargo::rerun-if-changed=src/lemon.cpp");
    cc::Build::new()
        .cpp(true)
        .file("src/lemon.cpp")
        .opt_level(3)
        .flag("-march=native")
        .define("NDEBUG", None)
        .warnings(false)
        .compile("lemon_peer");
}
