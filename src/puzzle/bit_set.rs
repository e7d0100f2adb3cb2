//! Operators for the games' small sets, each of which is the bits of one integer.

/// Gives a tuple struct of one integer union (`|`), intersection (`&`) and difference (`-`).
macro_rules! set_operators {
    ($set:ty) => {
        set_operators!($set, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!($set, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!($set, Sub sub, SubAssign sub_assign, |a, b| a & !b);
    };
    ($set:ty, $op:ident $method:ident, $assign_op:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($bits)
            }
        }

        impl std::ops::$assign_op for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(crate) use set_operators;
