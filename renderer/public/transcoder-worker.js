// Runs three.js's KTX2 transcoder, whose address follows the `#`, under this file's own content security policy.
importScripts(location.hash.slice(1));
