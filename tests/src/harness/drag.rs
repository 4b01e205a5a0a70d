//! The dragging side of X11's drag and drop, which xdotool cannot play.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::eventually;

const XDND_VERSION: u32 = 5;

pub(super) fn drop_files(display: &str, target: u32, paths: &[PathBuf]) {
    let (server, screen) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let tell = |message: &str, [a, b, c, d]: [u32; 4]| {
        let event = ClientMessageEvent::new(32, target, atom(message), [source, a, b, c, d]);
        server.send_event(false, target, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    };
    tell("XdndEnter", [XDND_VERSION << 24, atom("text/uri-list"), NONE, NONE]);
    tell("XdndPosition", [0, 0, CURRENT_TIME, atom("XdndActionCopy")]);

    let request = eventually(|| match server.poll_for_event().unwrap()? {
        Event::SelectionRequest(request) => Some(request),
        _ => None,
    });
    let request = request.expect("the window never asked what was being dragged");
    let list: String = paths.iter().map(|path| format!("file://{}\r\n", path.display())).collect();
    server
        .change_property8(PropMode::REPLACE, target, request.property, request.target, list.as_bytes())
        .unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        requestor: target,
        selection: request.selection,
        target: request.target,
        property: request.property,
        ..Default::default()
    };
    server.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    tell("XdndDrop", [0, CURRENT_TIME, 0, 0]);
}
