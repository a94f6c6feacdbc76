//! Putting many small inputs into one, where an input starts with the number of its tests.

/// Some inputs in one.
#[derive(Clone, Default)]
pub struct Pack {
    /// How many inputs it was made of.
    pub inputs: usize,
    tests: u64,
    body: Vec<u8>,
}

impl Pack {
    pub fn text(&self) -> Vec<u8> {
        [format!("{}\n", self.tests).as_bytes(), &self.body].concat()
    }

    /// `None` unless the input's first line is one count.
    fn with(&self, input: &[u8]) -> Option<Pack> {
        let (count, body) = str::from_utf8(input).ok()?.split_once('\n')?;
        Some(Pack {
            inputs: self.inputs + 1,
            tests: self.tests.checked_add(count.parse().ok()?)?,
            body: [&self.body, body.as_bytes()].concat(),
        })
    }
}

/// Packs of at least two inputs each, in order. An input that `fits` no more starts the next pack.
pub fn packs(inputs: &[Vec<u8>], fits: impl Fn(&[u8]) -> bool) -> Vec<Pack> {
    let mut packs = Vec::new();
    let mut current = Pack::default();
    for input in inputs {
        match current.with(input).filter(|larger| fits(&larger.text())) {
            Some(larger) => current = larger,
            None => {
                let next = Pack::default().with(input).unwrap_or_default();
                packs.push(std::mem::replace(&mut current, next));
            }
        }
    }
    packs.push(current);
    packs.retain(|pack| pack.inputs > 1);
    packs
}

#[test]
fn inputs_are_packed_as_far_as_the_spec_allows() {
    let packed = |spec: &str, inputs: &[&str]| {
        let spec = jurykit_spec::Spec::parse(spec).unwrap();
        let inputs: Vec<Vec<u8>> = inputs.iter().map(|input| input.as_bytes().to_vec()).collect();
        let packs = packs(&inputs, |text| spec.validate(text).is_ok());
        packs.iter().map(|pack| String::from_utf8(pack.text()).unwrap()).collect::<Vec<_>>()
    };
    let inputs = ["1\n5\n", "2\n6\n7\n", "1\n8\n", "1\n9\n"];
    let several = "line t: 1..3\nrepeat t { line x: 1..9 }";
    assert_eq!(packed(several, &inputs), ["3\n5\n6\n7\n", "2\n8\n9\n"]);
    assert_eq!(packed("line n: 1..9\nline a[n]: 1..9", &["1\n5\n", "1\n6\n"]), [""; 0]);
}
