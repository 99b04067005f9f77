//! Turns one list of calls into both the host's methods and the script's interface.

/// Each call is a method's signature, followed by `as` and the name of the script's function.
/// A method sends its command when it is called, before its future is awaited.
///
/// - `values` are methods of `Frame` whose result is JSON.
/// - `handles` are methods of `Frame` whose result is an element.
/// - `on_handles` are methods of `Handle`. The script gets the element first, as the given type.
macro_rules! script_calls {
    (
        values {$(
            $(#[$value_doc:meta])*
            $value_visibility:vis fn $value_method:ident($($value_name:ident: $value_type:ty),*)
                -> $value_result:ty as $value_call:literal;
        )*}
        handles {$(
            $(#[$handle_doc:meta])*
            $handle_visibility:vis fn $handle_method:ident($($handle_name:ident: $handle_type:ty),*)
                as $handle_call:literal;
        )*}
        on_handles {$(
            $(#[$on_doc:meta])*
            $on_visibility:vis fn $on_method:ident($this:literal $(, $on_name:ident: $on_type:ty)*)
                -> $on_result:ty as $on_call:literal;
        )*}
    ) => {
        impl Frame {
            $(
                $(#[$value_doc])*
                $value_visibility fn $value_method(
                    &self,
                    $($value_name: $value_type),*
                ) -> impl Future<Output = Result<$value_result>> + Send + use<> {
                    invoke::call(self, $value_call, vec![$(json!($value_name)),*])
                }
            )*
            $(
                $(#[$handle_doc])*
                $handle_visibility fn $handle_method(
                    &self,
                    $($handle_name: $handle_type),*
                ) -> impl Future<Output = Result<Handle>> + Send + use<> {
                    invoke::call_for_handle(self, $handle_call, vec![$(json!($handle_name)),*])
                }
            )*
        }

        impl Handle {
            $(
                $(#[$on_doc])*
                $on_visibility fn $on_method(
                    &self,
                    $($on_name: $on_type),*
                ) -> impl Future<Output = Result<$on_result>> + Send + use<> {
                    invoke::call_on_handle(self, $on_call, vec![$(json!($on_name)),*])
                }
            )*
        }

        #[cfg(test)]
        fn declare_calls(file: &mut super::typescript::Declarations) {
            $(
                let parameters = [$(file.parameter::<$value_type>(stringify!($value_name))),*];
                file.add_call::<$value_result>($value_call, &parameters);
            )*
            $(
                let parameters = [$(file.parameter::<$handle_type>(stringify!($handle_name))),*];
                file.add_handle_call($handle_call, &parameters);
            )*
            $(
                let element = format!("element: {}", $this);
                let parameters = [element, $(file.parameter::<$on_type>(stringify!($on_name))),*];
                file.add_call::<$on_result>($on_call, &parameters);
            )*
        }
    };
}

pub(super) use script_calls;
