package git_test

import (
	"testing"

	"github.com/adrvet/adrvet/internal/git"
)

func TestForgeAddresses(t *testing.T) {
	for remote, want := range map[string]string{
		"git@github.com:acme/shop.git":                 "https://github.com/acme/shop/blob/abc/app/a%20b.py#L7",
		"git@github.com-work:acme/shop.git":            "https://github.com/acme/shop/blob/abc/app/a%20b.py#L7",
		"https://me:token@github.com/acme/shop/?key=k": "https://github.com/acme/shop/blob/abc/app/a%20b.py#L7",
		"ssh://git@gitlab.example:2222/a/b/shop.git":   "https://gitlab.example/a/b/shop/-/blob/abc/app/a%20b.py#L7",
		"http://gitea.example:3000/acme/shop":          "http://gitea.example:3000/acme/shop/src/commit/abc/app/a%20b.py#L7",
		"git@bitbucket.org:acme/shop":                  "https://bitbucket.org/acme/shop/src/abc/app/a%20b.py#lines-7",
		"ssh://git@ssh.github.com:443/acme/shop":       "https://github.com/acme/shop/blob/abc/app/a%20b.py#L7",
		"https://me:a/b#c@github.com/acme/shop":        "https://github.com/acme/shop/blob/abc/app/a%20b.py#L7",
		"https://bitbucket.example/scm/acme/shop.git":  "",
		"github-work:acme/shop":                        "",
		"https://example.com/github/shop":              "",
		"/srv/github.com/shop":                         "",
		"../github.com/shop":                           "",
		"javascript:run()//github.com":                 "",
	} {
		if got := git.ForgeAt(remote, "abc", "app/").Address("a b.py", 7); got != want {
			t.Errorf("%s: got %q, want %q", remote, got, want)
		}
	}
}
