//! A mock of the service that issues online players' tokens.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::SystemTime;

use bedrock_net::Issuer;
use bedrock_packets::login::{Credentials, KeyPair};
use serde_json::json;
use wire_net_tests::SigningKey;

use crate::support::{PATIENCE, mock_http};

static KEYS: LazyLock<[SigningKey; 2]> = LazyLock::new(|| [(); 2].map(|()| SigningKey::generate()));

#[derive(Default)]
pub struct State {
    pub base: String,
    /// The one key that is published.
    pub key: usize,
    pub is_down: bool,
    pub is_discovery_down: bool,
    pub paths: Vec<String>,
}

#[derive(Clone)]
pub struct Service(pub Arc<Mutex<State>>);

impl Service {
    pub async fn start() -> Self {
        let service = Self(Arc::default());
        let state = service.0.clone();
        let address = mock_http(move |path| {
            let mut state = state.lock().unwrap();
            state.paths.push(path.to_owned());
            let base = &state.base;
            let document = match path {
                _ if state.is_down => return Some((500, String::new())),
                "/discovery" if state.is_discovery_down => return Some((503, String::new())),
                "/discovery" => {
                    json!({ "result": { "serviceEnvironments": { "auth": { "prod": { "issuer": base } } } } })
                }
                "/.well-known/openid-configuration" => {
                    json!({ "issuer": format!("{base}/"), "jwks_uri": format!("{base}/keys") })
                }
                "/keys" => KEYS[state.key].key_set(state.key),
                _ => return Some((404, String::new())),
            };
            Some((200, document.to_string()))
        });
        let base = format!("http://{}", address.await);
        service.0.lock().unwrap().base = base;
        service
    }

    pub fn base(&self) -> String {
        self.0.lock().unwrap().base.clone()
    }

    pub fn issuer(&self) -> Issuer {
        Issuer::from_discovery(self.base() + "/discovery")
            .with_timeout(PATIENCE)
            .with_refetch_interval(PATIENCE)
    }

    pub fn fetches(&self) -> usize {
        self.0.lock().unwrap().paths.iter().filter(|path| *path == "/discovery").count()
    }

    /// Alex's account, in a token that names the key `id` and is signed by the key `signer`.
    pub fn token(&self, id: usize, signer: usize) -> Credentials {
        self.token_of("Alex", "2535400000000001", id, signer)
    }

    pub fn token_of(&self, name: &str, xuid: &str, id: usize, signer: usize) -> Credentials {
        let (key, now) = (KeyPair::generate().unwrap(), SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs());
        let claims = json!({
            "iss": self.base() + "/", "aud": "api://auth-minecraft-services/multiplayer", "exp": now + 3600,
            "cpk": key.public_key().to_base64(), "xid": xuid, "xname": name,
        });
        Credentials::online(KEYS[signer].sign(id, &claims), key)
    }

    pub fn alex(&self, key: usize) -> Credentials {
        self.token(key, key)
    }
}
