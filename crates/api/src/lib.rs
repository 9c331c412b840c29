//! Every request that a door can make, and its reply. The window, the web UI and the command line share this one
//! list, and the UI's TypeScript is generated from it.

mod call;
mod home;
mod sources;
mod today;
mod typescript;

pub use call::{Call, Envelope, Right, Serve};
pub use home::*;
pub use sources::*;
use steward_domain::{account::Provider, brief::Brief};
pub use today::*;

call::requests! {
    GetHome -> HomeView, Look;
    Changes -> u64, Look;
    SaveSettings -> HomeView, Keep;

    GetBrief -> Brief, Look;
    GetToday -> Today, Look;
    GetRest -> Rest, Look;
    Open -> Detail, Look;
    Search -> Vec<Hit>, Look;
    SetAside -> (), Keep;

    FindProvider -> Option<Provider>, Look;
    Connect -> Connected, Keep;
    SetPassword -> (), Keep;
    Disconnect -> (), Keep;
    Refresh -> Vec<SourceView>, Keep;
    CatchUp -> (), Keep;
    Import -> Imported, Keep;
}
