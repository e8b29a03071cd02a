/// Gives each value of an enum the word that stands for it in options and files. The `match`
/// below does not compile if a value is left out, so `ALL` is always complete.
#[macro_export]
macro_rules! names {
    ($type:ident { $($value:ident => $name:literal,)+ }) => {
        impl $type {
            /// Every value, in the order of declaration. A later release may have more.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The word for this value in options and files. It is also how the value displays.
            #[inline]
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }

            /// The value with exactly this name.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$value),)+
                    _ => None,
                }
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
