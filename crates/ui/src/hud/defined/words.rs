//! Sets a layout's numbers and words in its fonts.

use glam::{BVec2, IVec2, ivec2};
use smelt_id24::status_bar::{Component, Element, Font, Number, Phrase, Spacing};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

use super::{Composer, aligned};
use crate::draw::Patch;
use crate::hud::runner::movement;

const SPACE: i32 = 4;
const ANNOUNCEMENT_TICS: u32 = 3 * TICS_PER_SECOND;

/// A font, and the name of each character's picture in it.
#[derive(Clone, Copy)]
enum Glyphs<'a> {
    Digits(&'a Font),
    Letters(&'a Font),
}

impl Glyphs<'_> {
    fn name(self, character: char) -> LumpName {
        match (self, character) {
            (Self::Digits(font), '-') => format_args!("{}MINUS", font.stem).into(),
            (Self::Digits(font), '%') => format_args!("{}PRCNT", font.stem).into(),
            (Self::Digits(font), digit) => format_args!("{}NUM{digit}", font.stem).into(),
            (Self::Letters(font), letter) => {
                format_args!("{}{:03}", font.stem, u32::from(letter.to_ascii_uppercase())).into()
            }
        }
    }
}

impl Composer<'_> {
    pub(super) fn add_number(&mut self, element: &Element, number: &Number, at: IVec2) {
        let Some(font) = Font::named(&self.bars.number_fonts, &number.font) else { return };
        let glyphs = Glyphs::Digits(font);
        let has = |character| self.art.picture(glyphs.name(character), None).is_some();
        let largest = |digits: u8| 10_i32.checked_pow(digits.into()).map_or(i32::MAX, |limit| limit - 1);
        let digits = Some(number.most_digits).filter(|&digits| digits > 0).unwrap_or(u8::MAX);
        let least = if has('-') { -largest(digits - 1) } else { 0 };
        let figure = self.figure(number.figure).clamp(least, largest(digits));
        let text = format!("{figure}{}", if number.is_percent && has('%') { "%" } else { "" });
        self.add_text(element, glyphs, &[text], at);
    }

    pub(super) fn add_lines(&mut self, element: &Element, font: &str, lines: &[String], at: IVec2) {
        if let Some(font) = Font::named(&self.bars.text_fonts, font) {
            self.add_text(element, Glyphs::Letters(font), lines, at);
        }
    }

    pub(super) fn phrase(&self, phrase: &Phrase) -> String {
        let (content, map) = (self.scene.game.content(), self.scene.world.level.rules.map);
        match phrase {
            Phrase::Given(text) => text.clone(),
            Phrase::Label => content.map_label_and_author(map).0,
            Phrase::Author => content.map_label_and_author(map).1.unwrap_or_default().to_owned(),
            _ => content.map_name(map),
        }
    }

    /// A component's lines. Chat and the frame rate have none here, since they also show outside a level.
    pub(super) fn component(&self, component: Component, vertical: bool) -> Vec<String> {
        let scene = self.scene;
        let title = || scene.game.content().map_title(scene.world.level.rules.map);
        let figures: Vec<_> = match component {
            Component::Message => {
                return scene.messages.message().unwrap_or_default().lines().map(Into::into).collect();
            }
            Component::CommandHistory => {
                return scene.commands.spelled().map(|(command, tics)| format!("{command} {tics}")).collect();
            }
            Component::LevelTitle => vec![title()],
            Component::AnnounceLevelTitle if scene.world.time < ANNOUNCEMENT_TICS => vec![title()],
            Component::Time => vec![scene.level_time()],
            Component::StatTotals => {
                scene.counts().map(|(label, found, total)| format!("{label}{found}/{total}")).into()
            }
            Component::Coordinates | Component::Speedometer => movement(scene, component)
                .into_iter()
                .map(|(label, figure)| format!("{label} {figure:.2}"))
                .collect(),
            _ => return Vec::new(),
        };
        if vertical { figures } else { vec![figures.join("  ")] }
    }

    fn add_text(&mut self, element: &Element, glyphs: Glyphs, lines: &[String], at: IVec2) {
        let art = self.art;
        let glyph = |character| art.picture(glyphs.name(character), element.translation);
        let (font, characters) = match glyphs {
            Glyphs::Digits(font) => (font, '0'..='9'),
            Glyphs::Letters(font) => (font, '!'..='_'),
        };
        let largest = characters.filter_map(glyph).map(|glyph| glyph.size()).fold(IVec2::ZERO, IVec2::max);
        let width_of = |glyph: &Option<Patch>| glyph.as_ref().map_or(SPACE, |glyph| glyph.size().x);
        let fixed_width = match font.spacing {
            Spacing::LikeZero => Some(width_of(&glyph('0'))),
            Spacing::LikeWidest => Some(largest.x),
            _ => None,
        };
        let advance = |glyph: &Option<Patch>| fixed_width.unwrap_or_else(|| width_of(glyph));
        // No frame has room for more than this many lines, or characters in one.
        let (lines, most_characters) = (&lines[..lines.len().min(64)], 256);
        let height = largest.y * lines.len() as i32;
        for (line, row) in lines.iter().zip(0..) {
            let line: Vec<_> = line.chars().take(most_characters).map(glyph).collect();
            let mut corner = aligned(element, ivec2(line.iter().map(advance).sum(), height), at).min;
            corner.y += row * largest.y;
            for glyph in line {
                let step = advance(&glyph);
                if let Some(glyph) = glyph {
                    let uses_offsets = BVec2::from(element.alignment.uses_offsets());
                    let ignored = IVec2::select(uses_offsets, IVec2::ZERO, glyph.offset);
                    self.push(element, glyph.rect_at(corner + ignored), glyph.bitmap);
                }
                corner.x += step;
            }
        }
    }
}
