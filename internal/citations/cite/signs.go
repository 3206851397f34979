package cite

// This file is the table of signs: every reason why a mention is left alone, or is only a warning.
//
//   - A sign reaches no further than its evidence. A word speaks for its comment or paragraph, a date or a kind
//     of page for that page, and nothing in one file for another.
//   - In source code, only structure hides a mention. Wording may lower an error to a warning. It hides a finding
//     only if it says what the finding would say, or names the project that the record belongs to.
//   - Evidence beats a guess. If the base, the history or an archive had the record, its citations are real.
//   - A new sign must be right in three repositories, and its test must show an input of each kind.

import "github.com/adrvet/adrvet/internal/files/tree"

// A Fault is what a rule may find wrong with a citation. Several make a set.
type Fault int

// The faults.
const (
	Missing  Fault = 1 << iota // no record has the number
	Stale                      // the record, or the cited part of it, is no longer in force
	Proposed                   // the record was never accepted
	DeadPath                   // the path leads nowhere
)

// An Effect is what a sign does to a mention.
type Effect struct {
	Drops  bool  // it is no citation, for any rule or command
	Hides  Fault // these faults are not reported
	Lowers bool  // a missing record is a warning, and not an error
}

var (
	drops  = Effect{Drops: true}
	lowers = Effect{Lowers: true}
)

func hides(faults Fault) Effect { return Effect{Hides: faults} }

func lowersAndHides(faults Fault) Effect { return Effect{Hides: faults, Lowers: true} }

// A Sign is a reason to think that a mention does not rest on a record of this repository.
type Sign struct {
	Name    string
	Example string
	Effect
	marks func(Citation) bool
}

// Signs are tried in this order. Those that need no parse of the page come first.
var Signs = []Sign{
	// The file, by its path or its header.
	{"record", "the prose of a record or an index; its links are checked", drops, Citation.isInLog},
	{"excluded", "a file under `cite.exclude`", drops, Citation.isExcluded},
	{"vendored", "`vendor/`, `node_modules/`", drops, hasRole(tree.Vendored)},
	{generated, "`api.pb.go`, `Code generated … DO NOT EDIT`", drops, hasRole(tree.Generated)},
	{"fixture", "`testdata/`, `cart.snap`", drops, hasRole(tree.Fixture)},
	{"changelog", "`CHANGELOG.md`, `.changeset/`", drops, hasRole(tree.Changelog)},
	{"template", "`template.md`, `ADR-0000`", drops, Citation.isOfTemplate},
	{"archived", "`docs/archive/setup.md`, `main.go.bak`", drops, Citation.isOfArchive},

	// The place in the file.
	{"code-block", "a fenced block in a page", drops, Citation.isShownAsCode},
	{"test-data", "a string in a test, other than its title", drops, Citation.isTestData},

	// Whose record it is.
	{"other-site", "`[ADR-7](https://example.com/7)`", drops, Citation.linksToOtherSite},
	{"other-project", "`ADR-7 in the billing repository`, a name in `cite.foreign`", drops, Citation.namesOtherProject},
	{"own-page", "a page that has, or links to, its own `ADR-7: Cache`", drops, Citation.meansOwnPage},

	// The kind of page.
	{dated, "`2026-03-01-sync.md`, `cache-audit.md`", lowersAndHides(Stale | Proposed | DeadPath), Citation.Historical},
	{"plan", "`ROADMAP.md`, a page whose status is draft", lowersAndHides(Proposed | DeadPath), Citation.isPlanned},
	{"prompt", "`skills/review.md`, `prompts/`", lowersAndHides(DeadPath), Citation.isInPrompt},
	{"work-item", "`specs/004-cart/tasks.md`, `milestone-3/`", hides(Stale | Proposed), Citation.isInWorkItem},

	// The text says what the finding would say.
	{saysDeleted, "`ADR-7 was deleted`", hides(Missing | Stale | DeadPath), says(deleted)},
	{"says-unwritten", "`ADR-7 (to be written)`", hides(Missing | DeadPath), Citation.saysUnwritten},
	{"says-replaced", "`formerly ADR-7`, or its successor beside it", hides(Stale), Citation.saysReplaced},
	{"says-proposed", "`ADR-7 (draft)`", hides(Proposed), Citation.saysProposed},

	// The text does not claim to follow the record today.
	{"other-time", "a gap in a dated page; a next number there or in a plan", hides(Missing), Citation.isOfOtherTime},
	{"list", "a table of contents, `ADR-1 through ADR-8`", hides(Stale | Proposed), Citation.isListed},
	{"further-reading", "an item that opens with the link, or is under `See also`", hides(Proposed), Citation.isPointer},
	{"sample-path", "`0007-title.md`, or a path that is a whole string", hides(Missing | DeadPath), Citation.isSamplePath},
	{"made-up", "an id of a test's own data; in its title, an unknown id", hides(anyFault), Citation.isMadeUp},

	// The number may not be meant for a record of this log.
	{"example", "`e.g. ADR-7`, or code that parses ids", lowers, Citation.Example},
	{"hedged", "`upstream ADR-7`, `write ADR-7`, `formerly ADR-7`", lowers, Citation.isHedged},
	{"new-number", "a number past the last record's, in a page", lowers, Citation.isNewNumber},
	{"odd-number", "`ADR-00007` beside `007-cache.md`, `DR-007`, `adrs: [7]`", lowers, Citation.isOddNumber},
}

const (
	anyFault    = Missing | Stale | Proposed | DeadPath
	dated       = "dated"
	generated   = "generated"
	saysDeleted = "says-deleted"
)

// droppedBy returns the name of the sign that makes a mention no citation, or "".
func (c Citation) droppedBy() string {
	return c.firstSign(func(s Sign) bool { return s.Drops })
}

// counts reports whether a mention is a citation. Whoever reads a generated file knows what it is.
func (c Citation) counts() bool {
	return c.firstSign(func(s Sign) bool { return s.Drops && s.Name != generated }) == ""
}

// HiddenBy returns the name of the sign that keeps a fault from being reported, or "".
func (c Citation) HiddenBy(fault Fault) string {
	return c.firstSign(func(s Sign) bool { return s.Hides&fault != 0 })
}

// Doubtful reports whether some sign suggests that the number was never meant for a record of this log.
func (c Citation) Doubtful() bool {
	return c.firstSign(func(s Sign) bool { return s.Lowers }) != ""
}

// WeighMissing returns the sign that hides a citation of a missing record, or else whether it is an error.
// Evidence that the record once existed beats every sign, unless the text itself says that the record is gone.
func (c Citation) WeighMissing(existed bool) (hiddenBy string, isError bool) {
	hiddenBy = c.HiddenBy(Missing)
	if existed && hiddenBy != saysDeleted {
		return "", !c.File.Prose || (hiddenBy == "" && !c.Historical() && !c.Bare)
	}
	return hiddenBy, hiddenBy == "" && !c.Doubtful()
}

func (c Citation) firstSign(isWanted func(Sign) bool) string {
	for _, sign := range Signs {
		if isWanted(sign) && sign.marks(c) {
			return sign.Name
		}
	}
	return ""
}
