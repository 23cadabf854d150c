//! A certificate that only the system trusts, as that of a company's proxy is.

use std::io::Write;
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::stand_in::{read_request, site};
use crate::{Setup, fails, outcome, says};

/// The certificate is for 127.0.0.1, and is signed with its own key.
const CERTIFICATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/client/stand-in.pem");

/// The Ed25519 key whose seed is 32 sevens, after the header of its format.
fn key() -> PrivatePkcs8KeyDer<'static> {
    let header = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    [&header[..], &[7; 32]].concat().into()
}

/// Gives the URL of a stand-in that speaks TLS.
#[allow(deprecated, reason = "it is the provider that the client uses")]
fn serve() -> String {
    let _ = rustls::crypto::ring::default_provider().install_default();
    let chain = vec![CertificateDer::from_pem_file(CERTIFICATE).unwrap()];
    let config =
        ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key().into());
    let config = Arc::new(config.unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let base = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let mut stream =
                StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
            let request = read_request(&mut stream);
            if !request.is_empty() {
                stream.write_all(&site(0)(&request)).unwrap();
            }
        }
    });
    base
}

#[test]
fn the_systems_certificates_are_trusted_and_no_others() {
    let setup = Setup::with_replies(&[]);
    let mut fetch = setup.command("fetch p");
    fails(outcome(fetch.env("AOC_BASE_URL", serve())), "certificate");
    says(outcome(fetch.env("SSL_CERT_FILE", CERTIFICATE)), "Saved");
}
