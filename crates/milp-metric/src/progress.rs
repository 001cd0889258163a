/// Hears how a long job is going, from any thread. `()` is the listener that does nothing.
pub trait Progress: Sync {
    /// A stage with `steps` steps begins.
    fn start(&self, steps: u64);

    /// `steps` more of them are done.
    fn advance(&self, steps: u64);
}

impl Progress for () {
    fn start(&self, _: u64) {}

    fn advance(&self, _: u64) {}
}
