//! A peripheral's register, for boards that need too few to want a HAL.

/// The address of a register of type `T`.
pub struct Register<T = u32>(*mut T);

impl<T: Copy> Register<T> {
    /// # Safety
    /// The board's manual has such a register there, and using it cannot touch memory that is in use.
    pub const unsafe fn at(address: usize) -> Self {
        Self(address as *mut T)
    }

    pub fn read(&self) -> T {
        // SAFETY: by the promise to `at`.
        unsafe { self.0.read_volatile() }
    }

    pub fn write(&self, value: T) {
        // SAFETY: by the promise to `at`.
        unsafe { self.0.write_volatile(value) }
    }
}

/// Names registers by their addresses, under the promise to [`Register::at`].
#[macro_export]
macro_rules! registers {
    (unsafe { $($(#[$doc:meta])* $name:ident: $type:ty = $address:expr;)* }) => {
        $(
            $(#[$doc])*
            // SAFETY: the caller has promised.
            const $name: $crate::Register<$type> = unsafe { $crate::Register::at($address) };
        )*
    };
}
