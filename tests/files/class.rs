//! A class file, against javac and java.

use wire_core::to_vec;

use crate::formats::class::{Body, Class, Constant};
use crate::programs::Folder;
use crate::samples::{decode, sample};

/// The instructions of the method `answer`.
fn answer<'c>(class: &'c mut Class<'static>) -> &'c mut &'static [u8] {
    let method = class.methods.iter_mut().find(|method| class.pool.text(method.name) == Some(b"answer"));
    let Body::Code { instructions, .. } = &mut method.unwrap().attributes[0].body else { panic!("no code") };
    instructions
}

#[test]
fn a_class_is_read_and_written_back() {
    let bytes = sample("Hello.class");
    let mut class: Class<'_> = decode(bytes);
    assert_eq!((class.major_version, class.fields.len(), class.methods.len()), (52, 2, 4));
    assert!(class.pool.constants.contains(&Constant::Long(1_234_567_890_123)));
    // This name comes after the `Long`, which takes two numbers.
    assert_eq!(class.pool.text(class.fields[1].name), Some(&b"HALF"[..]));
    // `bipush 42` and `ireturn`.
    assert_eq!(*answer(&mut class), [0x10, 42, 0xac]);
    assert_eq!(to_vec(&class).unwrap(), bytes);
}

#[test]
#[ignore = "needs Java"]
fn fresh_java_runs_an_edited_class() {
    let mut class: Class<'_> = decode(sample("Hello.class"));
    let greeting = class.pool.constants.iter_mut().find(|it| **it == Constant::Text(b"Hello!")).unwrap();
    *greeting = Constant::Text(b"A longer greeting");
    class.pool.constants.push(Constant::Long(7));
    // `sipush 1000` and `ireturn`.
    *answer(&mut class) = &[0x11, 0x03, 0xe8, 0xac];
    let printed = Folder::with("Hello.class", &class).run("java", &["-cp", ".", "Hello"]);
    assert_eq!(printed, "A longer greeting\n1000\n");
}
