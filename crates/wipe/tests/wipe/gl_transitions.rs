//! Wipes in the gl-transitions form of GLSL.

use smelt_wipe::{Parameter, Parameters};

use crate::stage::*;

fn returning(globals: &str, color: &str) -> String {
    format!("{globals}\nvec4 transition(vec2 uv) {{\n  return {color};\n}}\n")
}

/// The bytes that a `vec3` comes to.
fn value(globals: &str, levels: &str, parameters: &Parameters) -> Color {
    let text = returning(globals, &format!("vec4(vec3({levels}) / 255.0, 1.0)"));
    Stage::new((4, 2), bricks, checks).draw_file("a.glsl", &text, parameters).pixel(0, 0)
}

#[test]
fn places_count_from_the_bottom_left() {
    let mut stage = Stage::new((100, 51), numbered, bricks);
    let mut draw = |color| stage.draw_file("a.glsl", &returning("", color), &Parameters::new());
    assert!(draw("getFromColor(uv)") == Shot::new((100, 51), numbered));
    assert!(draw("getToColor(uv)") == Shot::new((100, 51), bricks));
    assert_eq!(draw("getFromColor(vec2(0.0))").pixel(9, 9), numbered(0, 50));
    assert!(
        draw("floor(gl_FragCoord) / 255.0 * vec4(1, 1, 0, 0)")
            == Shot::new((100, 51), |x, y| numbered(x, 50 - y))
    );
    assert_eq!(draw("vec4(progress * 0.8, ratio * 0.2, 0.0, 0.0)").pixel(0, 0), [51, 100, 0]);
}

#[test]
fn defaults_are_read_from_every_form_of_comment() {
    let cases = [
        ("uniform float a; // = 3.0\nuniform int b;//=4\nuniform float c;", "a, b, c", [3, 4, 0]),
        ("uniform float a; // = 3. ; // if 0.0 (none), black\nuniform bool b; // = 1 ", "a, b, 0", [3, 1, 0]),
        ("uniform float a; // = 6. / 2.0 - far\nuniform float b; /* = 4e+0 (px)\n */", "a, b, 0", [3, 4, 0]),
        ("uniform vec3 a /* = vec3(1.0, 2, .3e1) */;", "a", [1, 2, 3]),
        (
            "uniform highp ivec2 a;// = ivec2(20) across (and down)\nuniform bool b; // = true",
            "a, b",
            [20, 20, 1],
        ),
        ("uniform float a /* = 1.0 */, b, c /* = -3.0 */;", "a, b, -c", [1, 0, 3]),
        ("uniform float a, b; // = 5.0\nuniform float c = 6.0; // how far", "a, b, c", [5, 5, 6]),
        (
            "// uniform float a; // = 9.0\nuniform float a; /* = 2.0 */\nuniform float progress;",
            "a",
            [2, 2, 2],
        ),
    ];
    for (globals, levels, expected) in cases {
        assert_eq!(value(globals, levels, &Parameters::new()), expected, "{globals}");
    }
}

#[test]
fn parameters_can_be_set() {
    let globals = "uniform ivec2 a; // = ivec2(1)\nuniform bool b; // = true\nuniform float unused;";
    let given = Parameters::new().with("a", [7.0, 8.0]).with("b", false).with("unused", 1e-7);
    assert_eq!(value(globals, "a, b", &given), [7, 8, 0]);
    assert_eq!(
        refusal("a.glsl", &returning(globals, "vec4(1.0)"), &Parameters::new().with("a", 2.0)),
        "a.glsl:1: the parameter `a` takes a list of 2 whole numbers, not 2"
    );
}

#[test]
fn globals_can_depend_on_uniforms_and_on_each_other() {
    let globals = "uniform int n; // = 8
        float twice(float x) { return 2.0 * x; }
        float a = progress * float(n), b, c = n > 0 ? twice(a) : 0.0;
        float list[2] = float[2](a, c);
        const vec2 unit = normalize(mix(vec2(0.0), vec2(3.0, 4.0), 0.5));";
    assert_eq!(value(globals, "a + b, list[1], unit.x * 10.0", &Parameters::new()), [2, 4, 6]);
}

#[test]
fn webgl_s_dialect_is_understood() {
    let globals = "\u{feff}#version 100\r\n#ifdef GL_ES\r\nprecision mediump float;\r\n#endif\r\n// Gaëtan\r
        #define TWICE(x) ((x) + (x))
        struct Pair { lowp float sample, flat; };
        vec4 texture(vec2 p) { return p.xyxy; }
        float later(float x);
        float first() { Pair pair = Pair(1.0, 2.0); pair.flat *= 2.0; return pair.flat - -pair.sample; }
        float later(float x) { return x; }";
    assert_eq!(
        value(globals, "first(), TWICE(later(3.0)), texture(vec2(9.0)).w", &Parameters::new()),
        [5, 6, 9]
    );
}

#[test]
fn an_extra_picture_is_the_right_way_up() {
    let globals =
        "uniform sampler2D luma;\nvec4 read(sampler2D picture, vec2 at) { return texture2D(picture, at); }";
    let given = Parameters::new().with("luma", Parameter::picture(1, 2, [1, 2, 3, 4, 5, 6, 7, 8]));
    let shot =
        Stage::new((1, 2), bricks, checks).draw_file("a.glsl", &returning(globals, "read(luma, uv)"), &given);
    assert_eq!(shot.pixels, [[1, 2, 3], [5, 6, 7]]);
}

#[test]
fn an_error_has_the_file_s_own_line() {
    let doubling: String = (1..60).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let nested = format!("vec4({}1.0{})", "F(".repeat(30), ")".repeat(30));
    let cases = [
        (returning("uniform float a; // = 1.0\n/* é\n*/", "tau"), "a.glsl:5: Unknown variable: tau"),
        (returning("#define BAD tau\n", "\nBAD"), "a.glsl:5: Unknown variable: tau"),
        (returning("", "uv"), "a.glsl:3: "),
        (returning("", "missing(uv)"), "a.glsl:3: Unknown function 'missing'"),
        (returning("\nuniform float a; // = lots", "vec4(a)"), "a.glsl:2: Unknown variable: lots"),
        (returning("\nuniform float a[3];", "vec4(1.0)"), "a.glsl:2: a parameter cannot be an array"),
        (returning("\n#include <x>", "vec4(1.0)"), "a.glsl:2: the preprocessor stopped: UnknownDirective"),
        (returning("float a = 1.0;\nfloat b = c;", "vec4(1.0)"), "a.glsl:2: Unknown variable: c"),
        (
            "\nvec4 transition() { return vec4(1.0); }".into(),
            "a.glsl:2: expected `vec4 transition(vec2 uv)`: ",
        ),
        (returning("", "vec4(“1”)"), "a.glsl:3: GLSL has no `“`"),
        (returning("\nconst int n = int(mix(1.0, 2.0, 0.5));", "vec4(n)"), "a.glsl:2: Not implemented"),
        ("void main() {}".into(), "a.glsl: it has no `vec4 transition(vec2 uv)`"),
        (returning(&format!("#define M0\n{doubling}"), "M59"), "a.glsl:"),
        (returning("#define F(x) x+x+x", &nested), "a.glsl:3: the macros make too much text"),
        (returning("", &format!("{}uv{}", "(".repeat(9000), ")".repeat(9000))), "a.glsl:3: this is too long"),
    ];
    for (text, start) in cases {
        let error = refusal("a.glsl", &text, &Parameters::new());
        assert!(error.starts_with(start), "{error} is not {start}");
    }
}
