package propose

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// A project is committed as it stands in testdata/shop.txtar. Then each file NAME.now takes the place of NAME,
// or deletes it if it is empty.
func project(t *testing.T) *snapshot.Snapshot {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := checktest.Commit(t, archive.Files)
	for _, f := range archive.Files {
		name, isChange := strings.CutSuffix(filepath.Join(root, f.Name), ".now")
		switch {
		case isChange && len(f.Data) == 0:
			err = os.Remove(name)
		case isChange:
			err = os.WriteFile(name, f.Data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		if isChange {
			if err := os.Remove(name + ".now"); err != nil {
				t.Fatal(err)
			}
		}
	}
	return checktest.Open(t, root)
}

// A trial is the decisions of some records, in order, and all that is to be proposed for them.
type trial struct {
	name      string
	decisions []string
	want      string
}

func run(t *testing.T, trials []trial) {
	base := project(t)
	for _, trial := range trials {
		t.Run(trial.name, func(t *testing.T) {
			if got := proposed(t, base, trial.decisions...); got != trial.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, trial.want)
			}
		})
	}
}

// proposed returns what is proposed for a project that gains a record for each of some decisions.
func proposed(t *testing.T, base *snapshot.Snapshot, decisions ...string) string {
	t.Helper()
	log := snapshot.Overlay{}
	for i, decision := range decisions {
		text := fmt.Sprintf("# ADR-%d: A choice\n\nStatus: accepted\n\n## Decision\n\n%s\n", i+2, decision)
		log[fmt.Sprintf("docs/adr/%04d-a-choice.md", i+2)] = []byte(text)
	}
	proposals, notes, err := Find(t.Context(), base.With(log), Options{})
	if err != nil || notes != nil {
		t.Fatal(err, notes)
	}
	var got []string
	for _, p := range proposals {
		got = append(got, fmt.Sprintf("%s: %s", p.Verdict(), p.Constraint))
	}
	return strings.Join(got, "\n")
}

func one(name, decision, want string) trial { return trial{name, []string{decision}, want} }

func TestProposals(t *testing.T) {
	run(t, []trial{
		one("a choice", "We use Zod for validation.", "kept: require module zod"),
		one("a choice that no manifest has", "We use Valibot for validation.", ""),
		one("a removed library", "Drop Moment.", "kept: forbid module moment"),
		one("a library that is still there", "Remove `lodash`.", "broken: forbid module lodash"),
		one("a replaced library", "Replace `moment` with the standard library.", "kept: forbid module moment"),
		one("a removed folder", "Delete `web/src/legacy/`.", "kept: forbid file web/src/legacy"),
		one("a file in a removed folder", "Delete `web/src/legacy/` and `cart.ts`.", "kept: forbid file web/src/legacy"),
		one("a moved file", "Move `legacy/cart.ts` to `app.ts`.",
			"kept: forbid file web/src/legacy/cart.ts\nkept: governs web/src/app.ts"),
		one("an arrow between other things", "`legacy` → `/srv/legacy`", ""),
		one("a label is no choice", "React: `npm test` writes the report.", ""),
		one("a word that looks like an import", "The domain is OS-free.", ""),
		one("a purpose is no choice", "We use Zod for forms and React.", "kept: require module zod"),
		one("nothing depends on it", "Nothing depends on `shop-cli`.", "kept: forbid module shop-cli"),
		one("a file by its noun", "It is in `orders.py`. The orders never call `os.getenv`.",
			"kept: forbid use os.getenv in api/shop/domain/orders.py"),
		one("a removed name", "`OldCart` is deleted.", `kept: forbid code /\bOldCart\b/`),
		one("a replaced name", "`Basket` replaces `OldCart`.", `kept: forbid code /\bOldCart\b/`),
		one("a renamed name", "`OldCart` is renamed to `Basket`.", `kept: forbid code /\bOldCart\b/`),
		one("a name that is replaced only here", "`submit_order` replaces `place_order`.", ""),
		one("a name that was never there", "`OlderCart` is deleted.", ""),
		one("a name that is still there", "`place_order` is removed.", ""),
		one("a library in a layer", "The domain must not import `flask`.", "kept: forbid import flask in api/shop/domain"),
		one("a library that nothing has", "The domain must not import `tornado`.", ""),
		one("no framework", "The domain layer has no framework dependencies.",
			"kept: forbid import flask sqlalchemy in api/shop/domain"),
		one("one layer and another", "`adapters` never imports `domain`.",
			"broken: forbid import ./api/shop/domain in api/shop/adapters"),
		one("inward", "There is a domain, and adapters. Dependencies point inward.",
			"kept: forbid import ./api/shop/adapters in api/shop/domain"),
		one("never the reverse", "`adapters` imports `domain`; never the other way round.",
			"kept: forbid import ./api/shop/adapters in api/shop/domain"),
		one("one way in", "Only `adapters` imports `sqlalchemy`.", "kept: forbid import sqlalchemy except api/shop/adapters"),
		one("a call", "The domain never calls `os.getenv()`.", "kept: forbid use os.getenv in api/shop/domain"),
		one("a leaf", "`shop-core` has no dependencies.", "kept: limit modules to nothing in crates/core without dev"),
		one("an allow-list", "`adapters` imports nothing but `flask` and `domain`.",
			"broken: limit imports to flask ./api/shop/domain in api/shop/adapters"),
		one("its code", "The rules live in `domain/orders.py`.",
			"kept: governs api/shop/domain/orders.py"),
		one("code in passing", "It is like what lives in `domain/orders.py`.", ""),
		one("what a line says", "Drop Moment.\n\n```adrvet\nforbid module dayjs moment\n```", ""),
		{"what two records say", []string{"Use Zod.", "We use `zod`."}, "kept: require module zod"},
		one("a name with a space", "Delete `old notes/in x.py`.", `kept: forbid file "old notes/in x.py"`),
		one("a name that reads as a line", "Drop `moment except web`. Never use `eval in web # x`.", ""),
	})
}

func TestTraps(t *testing.T) {
	run(t, []trial{
		one("a rejected option is no ban",
			"We use Zod instead of Lodash.\n\n## Alternatives\n\nUse React. Never use `lodash`.", "kept: require module zod"),
		{"a later record reverses a rule",
			[]string{"`adapters` never imports `domain`.", "`adapters` may import `domain`."}, ""},
		{"a later record lifts a ban", []string{"Do not use `dayjs`.", "`dayjs` is allowed again."}, ""},
		one("a rejected option that was never there", "We use Zod instead of `yup`.", "kept: require module zod"),
		one("an amendment reverses a rule", "Remove `lodash`.\n\n## Amendment\n\nWe restore `lodash`.", ""),
		{"an amended section is not read", []string{"Drop Moment.", "Yes.\n\n## Amends\n\nADR-2#Decision"}, ""},
		one("accepted is not built", "Delete `api/shop/adapters/`.", "broken: forbid file api/shop/adapters"),
		one("a plan is no rule", "`adapters` will eventually not import `domain`.", ""),
		one("context quotes the past", "Yes.\n\n## Context\n\nWe use Lodash. `adapters` does not import `domain`.", ""),
		one("context may hold a rule", "Yes.\n\n## Context\n\n`domain` must not import `flask`.",
			"kept: forbid import flask in api/shop/domain"),
		one("consequences may hold a rule", "Yes.\n\n## Consequences\n\n`shop-core` must not depend on `serde`.",
			"kept: forbid module serde in crates/core without dev"),
		one("only among its own packages", "`shop-store` depends only on `shop-core`.",
			"kept: forbid import ./crates/cli in crates/store"),
		one("a removal has a condition", "Remove `lodash` if it is unused. Drop Moment (once it is unused).", ""),
		one("names differ", "We use Stryker.", ""),
		one("a local package has a library's name", "Remove `sentry`.", "kept: forbid module sentry"),
		one("a name is part of a longer one", "We use Log4j. We use React Query.", ""),
		one("dependence is of behaviour", "The domain does not depend on the order of events. Force pushes are banned.", ""),
		one("an arrow is no layer", "`adapters` → `domain`\n\n    shop/\n      adapters/\n      domain/", ""),
		one("a floor does not go stale", "We use React 19.1.0.", "kept: require module react >= 19"),
		one("a path starts at a parent", "Delete `legacy/cart.ts`.", "kept: forbid file web/src/legacy/cart.ts"),
	})
}
