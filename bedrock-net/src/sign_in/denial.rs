//! Why a sign-in was denied.

use std::fmt::{self, Display};

use crate::{Error, ErrorKind};

/// Why a sign-in was denied. It prints as what the person must do, and a program shouldn't try again until they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Denial {
    /// Nobody entered the code in time.
    CodeExpired,
    /// The person entered the code, and then declined.
    Declined,
    /// Microsoft doesn't know the client id, or doesn't allow it this kind of sign-in.
    ClientId,
    /// Xbox or the game has banned the account.
    Banned,
    /// A parent has forbidden online play.
    BlockedByParent,
    /// The Microsoft account has no Xbox profile.
    NoProfile,
    /// The account has yet to accept Xbox's terms of use.
    Terms,
    /// Xbox doesn't serve the account's country.
    Country,
    /// The account's country demands a proof of age.
    ProofOfAge,
    /// The account has used up its time for play.
    Curfew,
    /// The account is a child's, and belongs to no family.
    NotInFamily,
    /// The account's gamertag is no longer allowed.
    MustRename,
    /// The account is signed in on too many other devices.
    SignedInElsewhere,
    /// The game's own service refuses the account, even with new tokens. It may never have opened the game.
    NeverPlayed,
    /// Xbox or PlayFab refuses a token or a signature, even a new one.
    TokenRejected,
    /// A service refused for a reason that this crate doesn't know. The error has the status or the code.
    Other,
}

impl Denial {
    pub(super) fn because(self, evidence: impl Display) -> Error {
        Error::caused(ErrorKind::SignIn, evidence, self)
    }
}

impl Error {
    /// Why a sign-in was denied, if the kind is [`ErrorKind::SignIn`].
    #[must_use]
    pub fn denial(&self) -> Option<Denial> {
        self.inner()?.downcast_ref().copied()
    }
}

impl Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CodeExpired => "the code has expired; start again, and enter the new code in time",
            Self::Declined => "the sign-in was declined; start again, and accept it in the browser",
            Self::ClientId => "the client id was refused; give one that may sign in to Xbox with a device code",
            Self::Banned => "the account is banned; see https://enforcement.xbox.com, or use another account",
            Self::BlockedByParent => {
                "the account may not play online; a parent must allow that at https://account.microsoft.com/family"
            }
            Self::NoProfile => "the account has no Xbox profile; sign in at xbox.com once, to make one",
            Self::Terms => "the account hasn't accepted Xbox's terms; sign in at xbox.com, and accept them",
            Self::Country => "Xbox doesn't serve the account's country; use another account",
            Self::ProofOfAge => "the account needs a proof of age; sign in at xbox.com, and give one",
            Self::Curfew => {
                "the account's time for play is used up; wait, or have a parent raise the limit at \
                 https://account.microsoft.com/family"
            }
            Self::NotInFamily => {
                "the account is a child's; an adult must add it to a family at https://account.microsoft.com/family"
            }
            Self::MustRename => "the account's gamertag isn't allowed; sign in at xbox.com, and choose another",
            Self::SignedInElsewhere => "the account is in use on other devices; sign out on one of them",
            Self::NeverPlayed => "the game doesn't take the account; open Minecraft with it once, and sign in there",
            Self::TokenRejected => {
                "new tokens were rejected too; check that the device suits the client id, or delete the token file \
                 and sign in again"
            }
            Self::Other => "the sign-in was refused; check that the account can sign in to Minecraft itself",
        })
    }
}

impl std::error::Error for Denial {}
