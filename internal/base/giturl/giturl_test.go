package giturl

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for address, isAllowed := range map[string]bool{
		"https://example.com/acme/x.git":    true,
		"https://bot:pw@example.com/x":      true,
		"ssh://git@example.com:22/acme/x":   true,
		"ssh://git@[::1]/x":                 true,
		"git@example.com:acme/x.git":        true,
		"file:///srv/x":                     true,
		"../architecture":                   true,
		"":                                  false,
		"--upload-pack=x":                   false,
		"ssh://-oProxyCommand=x/y":          false,
		"ssh://git@-oProxyCommand=x/y":      false,
		"git@-oProxyCommand=x:y":            false,
		"ext::x y":                          false,
		"fd::3":                             false,
		"helper::https://example.com/x":     false,
		"helper://example.com/x":            false,
		"bot:pw@example.com:acme/x":         false,
		"https://example.com/x\nhost=other": false,
	} {
		if err := Check(address); (err == nil) != isAllowed {
			t.Errorf("Check(%q) = %v", address, err)
		}
	}
}

func TestCredentialsAreHidden(t *testing.T) {
	for address, public := range map[string]string{
		"https://bot:hunter2@example.com/x":    "https://example.com/x",
		"https://hunter2@example.com/x":        "https://example.com/x",
		"https://bot:a/b@hunter2@example.com/": "https://example.com/",
		"https://bot:hunt%65r2@example.com/x":  "https://example.com/x",
		"https://example.com/x?token=hunter2":  "https://example.com/x",
		"ssh://bot:hunter2@example.com/x":      "ssh://bot@example.com/x",
	} {
		if got := Public(address); got != public {
			t.Errorf("Public(%q) = %q, want %q", address, got, public)
		}
		if masked := Mask("git: " + address); len(masked) != len("git: "+address) || strings.Contains(masked, "hunt") {
			t.Errorf("Mask(%q) = %q", address, masked)
		}
		if said := Scrub("fatal: cannot reach '"+address+"' as hunter2", address); strings.Contains(said, "hunt") {
			t.Errorf("Scrub for %q = %q", address, said)
		}
	}
	for _, address := range []string{"ssh://git@example.com:22/x", "git@example.com:x", "https://example.com:8443/x"} {
		if Public(address) != address || Mask(address) != address {
			t.Errorf("%q has no credentials, and was changed", address)
		}
	}
}

func TestWithin(t *testing.T) {
	const address = "git@example.com:Acme/architecture.git"
	for page, want := range map[string]string{
		"https://example.com/acme/architecture/blob/main/adr/1.md":     "blob/main/adr/1.md",
		"https://raw.example.com/acme/architecture/main/adr/1.md":      "main/adr/1.md",
		"https://example.com/acme/architecture-old/blob/main/adr/1.md": "",
		"https://example.com/not-acme/architecture/blob/main/adr/1.md": "",
		"https://example.com/acme/architecture.git/blob/main/adr/1.md": "blob/main/adr/1.md",
		"x": "",
	} {
		if rest, ok := Within(page, address); rest != want || ok != (want != "") {
			t.Errorf("Within(%q) = %q, %t; want %q", page, rest, ok, want)
		}
	}
}
