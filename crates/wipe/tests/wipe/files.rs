//! Wipes in WGSL: the contract, parameters, and what is refused.

use std::task::Poll;

use smelt_wipe::{BuiltInWipe, MAX_SHADER_BYTES, Parameter, Parameters, Pictures, Wipe, WipeShader, Wiper};

use crate::stage::*;

fn returning(color: &str) -> String {
    format!("fn wipe(place: vec2f) -> vec3f {{\n    return {color};\n}}\n")
}

fn refused(text: &str) -> String {
    refusal("a.wgsl", text, &Parameters::new())
}

#[test]
fn each_example_matches_its_picture_and_does_not_snap() {
    let mut stage = Stage::new((320, 200), bricks, checks);
    for name in ["blood", "spiral", "tiles"] {
        let file = format!("{name}.wgsl");
        let wipe =
            Wipe::from_shader(&WipeShader::compile(&file, &example(&file), &Parameters::new()).unwrap(), 1);
        let end = wipe.steps() as f32;
        stage.draw(&wipe, end / 2.0).assert_matches(name);
        assert!(stage.draw(&wipe, 0.05).distance(&stage.old.read()) < 0.5, "{name}");
        assert!(stage.draw(&wipe, end - 0.05).distance(&stage.new.read()) < 0.5, "{name}");
    }
}

#[test]
fn a_file_is_given_what_the_contract_promises() {
    let mut stage = Stage::new((100, 51), numbered, bricks);
    let mut draw = |color| stage.draw_file("a.wgsl", &returning(color), &Parameters::new());
    assert!(draw("smelt_old(place)") == Shot::new((100, 51), numbered));
    assert!(draw("smelt_new(place)") == Shot::new((100, 51), bricks));
    assert_eq!(draw("smelt_old(vec2f(9.0, -9.0))").pixel(0, 9), numbered(99, 0));
    assert!(draw("vec3f(floor(place * smelt.size), 0.0) / 255.0") == Shot::new((100, 51), numbered));
    assert_eq!(draw("vec3f(smelt.progress * 0.8, smelt.aspect * 0.2, 0.0)").pixel(0, 0), [51, 100, 0]);
    let random = draw("vec3f(smelt_random(place * 2.0), smelt.seed, 0.0)");
    assert_eq!(random.pixel(0, 0), random.pixel(49, 24));
    assert_ne!(random.pixel(0, 0)[0], random.pixel(50, 0)[0]);
    assert_ne!(random.pixel(0, 0)[1], 0);
}

#[test]
fn a_file_can_use_any_name_that_does_not_begin_with_smelt() {
    let globals = "const max: f32 = 0.1; const size = 0.4; var<private> select = 0.6;
        fn floor(color: f32) -> f32 { return color; }";
    let text = globals.to_owned() + &returning("vec3f(floor(max), size, select)");
    let shot =
        Stage::new((2, 2), bricks, checks).draw_file("a.wgsl", &text, &Parameters::new().with("max", 0.2));
    assert_eq!(shot.pixel(0, 0), [51, 102, 153]);
}

#[test]
fn the_melt_itself_is_a_few_lines() {
    let text = "fn wipe(place: vec2f) -> vec3f {
        let fall = smelt_fall(place.x);
        return select(smelt_old(place - vec2f(0.0, fall)), smelt_new(place), place.y < fall);
    }";
    let melt = Wipe::built_in(BuiltInWipe::Melt, 1);
    for size in [(320, 200), (852, 480)] {
        let mut stage = Stage::new(size, numbered, checks);
        assert!(
            stage.draw_file("a.wgsl", text, &Parameters::new())
                == stage.draw(&melt, melt.steps() as f32 / 4.0)
        );
    }
}

#[test]
fn the_ends_are_the_two_pictures_whatever_the_file_draws() {
    let shader = WipeShader::compile("a.wgsl", &returning("vec3f(1.0)"), &Parameters::new()).unwrap();
    let (wipe, mut stage) = (Wipe::from_shader(&shader, 0), Stage::new((33, 17), numbered, bricks));
    assert!(stage.draw(&wipe, 0.0) == stage.old.read() && stage.draw(&wipe, 35.0) == stage.new.read());
}

#[test]
fn a_file_can_state_its_steps() {
    let steps = |comment: &str| {
        let shader = WipeShader::compile("a.wgsl", &(returning("vec3f()") + comment), &Parameters::new());
        shader.map(|shader| Wipe::from_shader(&shader, 0).steps()).map_err(|error| error.line())
    };
    assert_eq!(["", "// smelt_steps = 70", " //smelt_steps=8; quick"].map(steps), [Ok(35), Ok(70), Ok(8)]);
    for wrong in ["// smelt_steps = 0", "// smelt_steps = 1001", "// smelt_steps = 2.5", "// smelt_steps"] {
        assert_eq!(steps(wrong), Err(Some(4)));
    }
}

const PARAMETERS: &str = "const red: f32 = 0.2;
const rest: vec2<u32> =
    vec2u(1, 2);
override on: bool = false;
const twice = 2.0 * red;
fn wipe(place: vec2f) -> vec3f { return vec3f(select(red, twice, on), vec2f(rest) / 255.0); }";

#[test]
fn parameters_have_defaults_and_can_be_set() {
    let mut stage = Stage::new((2, 2), bricks, checks);
    assert_eq!(stage.draw_file("a.wgsl", PARAMETERS, &Parameters::new()).pixel(0, 0), [51, 1, 2]);
    let given = Parameters::new().with("red", 0.4).with("rest", [7.0, 9.0]).with("on", true);
    assert_eq!(stage.draw_file("a.wgsl", PARAMETERS, &given).pixel(0, 0), [204, 7, 9]);
    let broken = PARAMETERS.replace("twice, on", "thrice, on");
    assert!(refusal("a.wgsl", &broken, &given).starts_with("a.wgsl:6: "));
}

#[test]
fn a_wrong_parameter_is_named() {
    let cases: [(_, Parameter, _); 6] = [
        ("blue", 1.0.into(), ": there is no parameter `blue`; it has red, rest, on"),
        ("red", true.into(), ":1: the parameter `red` takes a number, not true"),
        ("red", f64::NAN.into(), ":1: the parameter `red` takes a number, not NaN"),
        ("red", Parameter::picture(1, 1, [0; 4]), ":1: the parameter `red` takes a number, not a picture"),
        (
            "rest",
            [1.0, 0.5].into(),
            ":2: the parameter `rest` takes a list of 2 whole numbers from 0 up, not [1.0, 0.5]",
        ),
        ("on", 2.0.into(), ":4: the parameter `on` takes true or false, not 2"),
    ];
    for (name, value, error) in cases {
        assert_eq!(
            refusal("a.wgsl", PARAMETERS, &Parameters::new().with(name, value)),
            format!("a.wgsl{error}")
        );
    }
}

fn with_stencil() -> String {
    "var stencil: texture_2d<f32>;\n".to_owned() + &returning("smelt_sample(stencil, place).rga")
}

#[test]
fn an_extra_picture_is_handed_in_by_name() {
    let given = |picture| Parameters::new().with("stencil", picture);
    let picture = Parameter::picture(1, 2, [1, 2, 3, 4, 5, 6, 7, 8]);
    let shot = Stage::new((1, 2), bricks, checks).draw_file("a.wgsl", &with_stencil(), &given(picture));
    assert_eq!(shot.pixels, [[1, 2, 4], [5, 6, 8]]);
    assert_eq!(
        refused(&with_stencil()),
        "a.wgsl:1: the parameter `stencil` needs a picture, and none is given"
    );
    for (width, bytes) in [(2, 4), (0, 0), (u32::MAX, 4)] {
        let error = refusal("a.wgsl", &with_stencil(), &given(Parameter::picture(width, 1, vec![0; bytes])));
        assert!(
            error.ends_with(&format!("has {bytes} bytes, which do not make {width}x1 pixels")),
            "{error}"
        );
    }
}

#[test]
fn the_melt_stands_in_for_a_shader_that_the_device_cannot_run() {
    let given = Parameters::new().with("stencil", Parameter::picture(9000, 1, vec![0; 36_000]));
    let wipe = Wipe::from_shader(&WipeShader::compile("a.wgsl", &with_stencil(), &given).unwrap(), 1);
    let (mut stage, melt) = (Stage::new((64, 40), bricks, checks), Wipe::built_in(BuiltInWipe::Melt, 1));
    let Poll::Ready(Err(error)) = stage.wiper.prepare(&wipe) else { panic!("it was accepted") };
    assert_eq!(error.cause(), "the picture `stencil` is over this device's limit of 8192 pixels a side");
    assert!(stage.draw(&wipe, 17.5) == stage.draw(&melt, melt.steps() as f32 / 2.0));
}

#[test]
fn wgpu_s_refusal_is_an_error_and_leaves_the_encoder_usable() {
    let gpu = open(wgpu::Limits { max_sampled_textures_per_shader_stage: 2, ..Default::default() });
    let given = Parameters::new().with("stencil", Parameter::picture(1, 1, [0; 4]));
    let wipe = Wipe::from_shader(&WipeShader::compile("a.wgsl", &with_stencil(), &given).unwrap(), 1);
    let [old, target] = [(); 2]
        .map(|()| gpu.device.create_texture(&texture((4, 4), FORMAT)).create_view(&Default::default()));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let pictures = Pictures { old: &old, new: &old, target: &target, pixel_aspect: 1.0 };
    let error =
        Wiper::new(&gpu.device, &gpu.queue, FORMAT).record(&mut encoder, &wipe, 0.5, &pictures).unwrap_err();
    assert!(error.to_string().starts_with("a.wgsl: the graphics device refused it: "), "{error}");
    gpu.queue.submit([encoder.finish()]);
}

#[test]
fn an_error_has_the_file_s_own_line_however_it_was_saved() {
    let cases = [
        (returning("tau"), "a.wgsl:2: no definition in scope for identifier: `tau`"),
        (returning("vec3f(1.0"), "a.wgsl:2: this `(` is never closed"),
        (returning("vec3f(1.0))"), "a.wgsl:2: this `)` closes nothing"),
        (returning("vec3f()") + "/* é\n/* */", "a.wgsl:4: this `/*` is never closed"),
        (returning("vec3f()") + "\nconst a = 1", "a.wgsl:5: expected `;` after `1`"),
        (returning("smelt_old(1.0)"), "a.wgsl:2: "),
        (returning("place"), "a.wgsl:2: "),
        (returning("vec3f(smelt.time)"), "a.wgsl:2: invalid field accessor `time`"),
        (
            returning("smelt_older(place)"),
            "a.wgsl:2: `smelt_older` begins with \"smelt\", which is kept for Smelt",
        ),
        (
            "\nfn wipe() -> vec3f { return vec3f(); }".into(),
            "a.wgsl:2: expected `fn wipe(place: vec2f) -> vec3f`: ",
        ),
        ("\n@group(0) @binding(9) var<uniform> a: f32;".into(), "a.wgsl:2: Smelt makes the bindings"),
        ("override a: f32;".to_owned() + &returning("vec3f(a)"), "a.wgsl:1: this `override` has no value"),
        (
            returning("place.xyx + place"),
            "a.wgsl:2: Operation Add can't work with a value (of type vec3 of float) and",
        ),
        (
            "\nfn wipe(at: vec2f) -> vec3f {}".into(),
            "a.wgsl:2: this function can end without returning a value",
        ),
        (
            "var<workgroup> a: f32;".to_owned() + &returning("vec3f(a)"),
            "a.wgsl:1: pixels cannot share a variable",
        ),
        ("enable f16;".to_owned() + &returning("vec3f()"), "a.wgsl:1: "),
        ("// é".into(), "a.wgsl: it has no `fn wipe(place: vec2f) -> vec3f`"),
    ];
    for (text, start) in cases {
        let error = refused(&text);
        assert!(error.starts_with(start) && !error.contains('\n'), "{error}");
        assert_eq!(refused(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), error);
    }
    let good = format!("\u{feff}{}", example("spiral.wgsl").replace('\n', "\r\n"));
    assert_eq!(WipeShader::compile("SPIRAL.WGSL", &good, &Parameters::new()).unwrap().steps(), 45);
    assert_eq!(
        refusal("a.txt", &good, &Parameters::new()),
        "a.txt: a wipe's name must end in .wgsl or .glsl"
    );
}

#[test]
fn what_would_choke_a_compiler_is_refused() {
    let doubling = |line: fn(u32, u32) -> String| (1..60).map(|n| line(n, n - 1)).collect::<String>();
    let calls = doubling(|n, less| format!("fn g{n}() -> f32 {{ return g{less}() + g{less}(); }}\n"));
    let arrays = doubling(|n, less| format!("const a{n} = array(a{less}, a{less});\n"));
    let cases = [
        (format!("const a0 = 1.0;{arrays}{}", returning("vec3f()")), "too many copies"),
        (" ".repeat(MAX_SHADER_BYTES + 1), "a shader can have 65536"),
        (returning(&format!("{}place.xyx{}", "(".repeat(9000), ")".repeat(9000))), "too deeply nested"),
        (returning(&format!("{}place.xyx", "- ".repeat(9000))), "too deeply nested"),
        (returning(&format!("place.xyx{}", "+1.0".repeat(9000))), "too deeply nested"),
        (format!("fn a() {{ {} {{}} }}", "if true {} else ".repeat(3000)), "too deeply nested"),
        (format!("fn g0() -> f32 {{ return 1.0; }}{calls}{}", returning("vec3f(g59())")), "operations"),
        (format!("var<private> a: array<f32, 100000000>;{}", returning("vec3f(a[1])")), "16384 bytes"),
    ];
    for (text, cause) in cases {
        assert!(refused(&text).contains(cause), "{}", refused(&text));
    }
}
