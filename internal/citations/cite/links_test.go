package cite

import "testing"

const shopSite = "https://example.com/acme/shop/blob/"

func TestLivePathsCiteOnce(t *testing.T) {
	shop := newShop(t)
	for _, text := range []string{
		"[x](adr/0001-cache.md)",
		"[x](/docs/adr/0001-cache.md)",
		"[x](../adr/0001-cache)",
		"[x](adr/0001-cache.html)",
		"[ADR-1](adr/0001-cache.md)",
		"[0001-cache.md](adr/0001-cache.md)",
		"old/0001-cache.md: adr/0001-cache.md",
		"0001-cache.md",
		"shop/docs/adr/0001-cache.md",
		shopSite + "main/docs/adr/0001-cache.md",
	} {
		f := readText(shop, "docs/guide.md", text)
		if len(f.Citations) != 1 || !f.Citations[0].resolves() || len(f.DeadLinks) > 0 {
			t.Errorf("%q has citations %v and dead links %v, want one citation", text, f.Citations, f.DeadLinks)
		}
	}
}

func TestDeadLinks(t *testing.T) {
	shop := newShop(t)
	for text, repair := range map[string]string{
		"[x](old/0001-cache.md)":                 "adr/0001-cache.md",
		"[x](./0001-cache.md)":                   "./adr/0001-cache.md",
		"[x](/docs/old/0001-cache.md)":           "/docs/adr/0001-cache.md",
		"[x](old/adr/0001-cache)":                "adr/0001-cache",
		"[x](/adr/old/0001-cache.md)":            "/adr/0001-cache.md",
		"doc/old/0001-cache.md":                  "docs/adr/0001-cache.md",
		"adr/old/0001-cache.md":                  "adr/0001-cache.md",
		"../../docs/adr/old/0001-cache.md":       "../../docs/adr/0001-cache.md",
		"./old/0001-cache.md":                    "./adr/0001-cache.md",
		"old/0001-cache.md":                      "",
		"/srv/docs/adr/old/0001-cache.md":        "",
		"@site/docs/adr/old/0001-cache.md":       "",
		"../platform/docs/adr/old/0001-cache.md": "",
		"[x](../../platform/adr/0001-cache.md)":  "",
		shopSite + "main/old/0001-cache.md":      shopSite + "main/docs/adr/0001-cache.md",
		"[x](adr/0001-renamed.md)":               "",
		"docs/adr/0009-gone.md":                  "",
	} {
		dead := readText(shop, "docs/guide.md", text).DeadLinks
		if len(dead) != 1 || dead[0].Repair != repair {
			t.Errorf("%q has dead links %+v, want one with the repair %q", text, dead, repair)
		}
	}
}

func TestPathsThatMeanNoRecord(t *testing.T) {
	shop := newShop(t)
	for _, text := range []string{
		"[x](../../other/adr/0009-fees.md)",
		"[x](/adr/0009-route)",
		"docs/adr/imagined/0009-fees.md",
		"lessons/0009-fees.md",
		shopSite + "v1.0.0/docs/adr/0009-pinned.md",
	} {
		if dead := readText(shop, "docs/guide.md", text).DeadLinks; len(dead) > 0 {
			t.Errorf("%q has dead links %+v", text, dead)
		}
	}
}

func TestTitleNamesTheRecordOfADeadLink(t *testing.T) {
	for _, text := range []string{"[ADR-1](adr/0001-queue.md)", "ADR-1 (docs/adr/0001-queue.md)"} {
		f := readText(newShop(t), "docs/guide.md", text)
		if len(f.DeadLinks) != 1 || f.DeadLinks[0].Record.Slug != "queue" {
			t.Errorf("%q has the dead links %+v, want one that names the queue", text, f.DeadLinks)
		}
		if len(f.Citations) > 0 {
			t.Errorf("%q cites %v, which only has the old number", text, f.Citations[0].Records)
		}
	}
}

func TestPathsThatMayLeadNowhere(t *testing.T) {
	shop := newShop(t)
	for _, test := range []struct{ file, text, sign string }{
		{"a.md", "We deleted docs/adr/0009-fees.md in March", "says-deleted"},
		{"a.md", "`docs/adr/0009-fees.md` (to be written)", "says-unwritten"},
		{"docs/cache-audit.md", "Read docs/adr/old/0001-cache.md", "dated"},
		{"docs/cache-audit.md", "[Fees](adr/0009-fees.md)", "dated"},
		{"ROADMAP.md", "Fees: docs/adr/0009-fees.md", "plan"},
		{"skills/a.md", "It reads docs/adr/0001-fees.md", "prompt"},
		{"a.md", "[ADR-9](docs/adr/0009-short-title.md)", "sample-path"},

		{"a.md", "See docs/adr/0009-fees.md", ""},
		{"ROADMAP.md", "[Fees](docs/adr/0009-fees.md)", ""},
		{"docs/cache-audit.md", "[Cache](old/adr/0001-cache.md)", ""},
		{"skills/a.md", "Read docs/adr/0001-queue.md", ""},
		{"a.go", `fail("see docs/adr/0001-fees.md")`, ""},
	} {
		f := readText(shop, test.file, test.text)
		if len(f.DeadLinks) != 1 || f.HiddenBy(f.DeadLinks[0]) != test.sign {
			t.Errorf("%s: %q has the dead links %+v; want one, hidden by %q", test.file, test.text, f.DeadLinks, test.sign)
		}
	}
}

func TestRootedLinkMayStartAtASite(t *testing.T) {
	r := newRepository(t, map[string]string{
		"site/adr/0001-cache.md":  "Status: Accepted",
		"site/specs/0002-load.md": "# Load",
	})
	for text, want := range map[string]int{"[x](/specs/0002-load.md)": 0, "[x](/specs/0003-gone.md)": 1} {
		if dead := readText(r, "site/adr/notes.md", text).DeadLinks; len(dead) != want {
			t.Errorf("%q has dead links %+v, want %d", text, dead, want)
		}
	}
}
