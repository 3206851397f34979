package claim

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A form is one way to word a rule.
type form struct {
	kind    Kind
	needs   Weight // the least that its sentence must have
	cues    []string
	pattern pattern.Pattern
	example string
}

// forms is every wording that is read. A form must fit a whole clause, and the first that fits counts.
var forms = []form{
	newForm(Removes, Stated, removalCues, "Remove `left-pad` from `web`.",
		`{we}(?:remove|delete|drop|retire)s? {what}`),
	newForm(Removes, Stated, removalCues, "`legacy/` and `OldStore` are deleted.",
		`{what} (?:{is} (?:\w+ly )?(?:removed|deleted|dropped|retired|gone)|no longer exists?){rest}`),
	newForm(Replaces, Stated, "replac migrat switch", "Replace Moment with Luxon.",
		`{we}(?:replaces?|(?:migrate|switch) (?:\w+ )?from) {what} (?:with|by|to) .*`),
	newForm(Replaces, Stated, "replac", "Luxon replaces Moment.",
		`.* replac(?:es|ing) {what}|{what} {is} replaced (?:by|with) .*`),
	newForm(Replaces, Decided, "move →", "Move `core/cache.py` to `store/cache.py`.",
		`{we}moves? {what} (?:to|into) \p{Co}|(?P<what>\p{Co}) → \p{Co}`),

	newForm(Only, Stated, importCues, "`web` depends only on `core` and `zod`.",
		`{who}{may}(?:only {needs}|(?:imports?|depends?(?: on)?|references?) (?:only|solely)(?: on| from)?) {what}`),
	newForm(Only, Stated, importCues, "`core` has no dependencies.",
		`{who}(?:{has no} (?:(?:external|third-party|runtime) )*(?:dependencies|imports)|{needs} nothing)`),
	newForm(Only, Stated, "stdlib-only depend", "`core` stays dependency-free.",
		`{who}{stays} {leaf}|.* {leaf} (?:\w+ ){1,2}(?P<who>\p{Co}).*`),
	newForm(NoImport, Stated, "reverse", "`web` imports `core`, never the reverse.",
		`{what} {may}{needs} (?P<who>.+) and not the reverse`),
	newForm(NoImport, Stated, importCues, "`web` depends on `core`, never on `db`.",
		`{who}{may}{needs} .*,(?: and)? never(?: on| from)? {what}`),
	newForm(NoImport, Stated, importCues, "Only `store` imports `sqlalchemy`.",
		`(?:only {except} {may}|{except} is the only \w+ (?:that|allowed to) {may})imports? {what}`),
	newForm(NoImport, Stated, "import confined", "`boto3` is imported only in `cloud`.",
		`{what} (?:{is} (?:only imported|imported only)|imports (?:are|stay) confined) (?:in|by|from|inside|to) {except}`),
	newForm(NoImport, Stated, "import", "Imports from `db` are forbidden in `web`.",
		`(?:\w+ ){0,2}(?:imports (?:from|of)|importing) {what} {is} {banned}{rest}`),
	newForm(NoImport, Background, "import know", "The domain layer must not import `flask`.",
		`{who}(?:{never} imports?(?: anything)?(?: from)?|(?:{has no} (?:imports?|knowledge)|(?:imports|knows) nothing)`+
			` (?:from|of|about)) {what}`),
	newForm(NoDepend, Background, "dep referenc", "`core` does not depend on `web`.",
		`{who}(?:{never} (?:depends? (?:up)?on|references?)`+
			`|(?:{has no}|{never} (?:have|take|gain)s? an?y?) (?:\w+ )?(?:dep\w* on|references? to)) {what}`),
	newForm(NoDepend, Decided, "dep import", "Nothing depends on `examples`.",
		`(?:nothing|no other \w+) {may}{needs} {what}|{what} (?:is not|{never} (?:be|appear as)) a dep\w* of any .*`),
	newForm(NoImport, Stated, importCues, "Nothing in `core` imports `web`.",
		`(?:nothing|no \w+) (?:in|under|inside) {who}{may}{needs} {what}`),
	newForm(NoImport, Stated, "import depend", "No `flask` import remains in `core`.",
		`(?:{who}{has no}|no) {what} (?:imports?|dependenc\w+)(?: remains?| {is} allowed)?{rest}`),
	newForm(NoImport, Stated, "-free -agnostic -independent", "`domain` stays framework-free.",
		`{who}{stays} (?:pure,? (?:and )?)?{what}-(?:free|agnostic|independent)`),
	newForm(Inward, Stated, "inward", "Dependencies point inward.",
		`.*\b(?:dependenc\w+|imports)(?: \w+){0,3} inwards?\b.*`),
	newForm(Inward, Decided, "hexagonal clean onion ports", "Adopt a hexagonal architecture.",
		`(?:{we}(?:use|adopt|follow|apply)s? )?(?:[\w/-]+ ){0,3}`+
			`(?:(?:hexagonal|clean|onion) architecture|ports (?:and|&) adapters).*`),

	newForm(NoUse, Stated, "call use", "Never call `eval()` outside `scripts`.",
		`(?:(?:we {never}|never|do not|don't) (?:call|use)|{who}{never} (?:call|use)s?) {what}`),
	newForm(NoUse, Background, "banned forbidden prohibited allowed", "`console.log` is banned in `src`.",
		`{what} {is} {banned}{rest}`),
	newForm(Lacks, Decided, "no", "No `lodash`.",
		`no {what}`),

	newForm(Reinstates, Stated, "import depend restore reintroduce re-add", "`core` may import `web`.",
		`(?:{who}(?:may|can|now|again) (?:now )?{needs}|{we}(?:restore|reintroduce|re-add)s?) {what}`),
	newForm(Chooses, Decided, "us adopt cho standardi built add", "We use Zod for validation.",
		`"?(?:{we}(?:use|adopt|ch?oo?se|standardi[sz]e on)`+
			`|.* (?:uses|adopts|is built (?:on|with)|we (?:will|decided? to) use)) {what}`),
	newForm(Chooses, Decided, "used", "Zod will be used for validation.",
		`{what} (?:will|shall) be used (?:for|to|as) .*`),
	newForm(Chooses, Stated, "add gain", "The server gains the `ssh2` dependency.",
		`(?:{we}adds?|.* gains?) (?P<what>.*\b(?:dependenc(?:y|ies)|crate|library)\b.*)|.* gains (?P<what>\p{Co}.*)`),
	newForm(Chooses, Decided, "the our", "Zod is the only validator.",
		`{what} (?:is|as) (?:the|our) .*|(?:the|our) (?:\S+ ){1,3}is (?P<what>\p{Co})`),
	newForm(Lists, Decided, "", "Backend: FastAPI + Pydantic.",
		`{what}`),
}

const (
	removalCues = "remove delete drop retire gone longer"
	importCues  = "import depend referenc"
)

// parts is what a form's braces stand for.
var parts = strings.NewReplacer(
	"{who}", `(?P<who>|.*? )`,
	"{what}", `(?P<what>.+?)`,
	"{except}", `(?P<except>.+?)`,
	"{rest}", `(?P<rest>|,? .*)`,
	"{we}", `(?:(?:we|this (?:adr|decision|record)) (?:will |shall |also |have |decided? to )*)?`,
	"{is}", `(?:is|are|was|were|ha(?:s|ve) been|(?:will|must|may|shall) be)(?: now| also)?`,
	"{stays}", `(?:is|are|(?:must )?(?:be|stays?|remains?))(?: \w+ly)?`,
	"{leaf}", `(?:stdlib-only|dependency-free|zero-dependency)`,
	"{banned}", `(?:\w+ly )?(?:banned|forbidden|prohibited|not allowed)`,
	"{may}", `(?:(?:may|can|must|should|shall|will) )?`,
	"{never}", `(?:(?:(?:must|may|shall|should|will|does|do|can) ?(?:not|never|n't)|can't|won't|never|no longer)`+
		`(?: directly| ever)?)`,
	"{has no}", `(?:(?:must |should |will )?(?:has|have|takes?|contains?|with) )?(?:no|zero)`,
	"{needs}", `(?:imports?(?: from)?|depends? (?:up)?on|references?)`,
)

// newForm makes a form that is tried only on a clause with one of its cues, since a pattern is slow.
func newForm(kind Kind, needs Weight, cues, example, expr string) form {
	whole := `(?i)^(?:` + parts.Replace(expr) + `)$`
	return form{kind: kind, needs: needs, cues: strings.Fields(cues), pattern: pattern.New(whole), example: example}
}

func (f form) isCued(clause string) bool {
	return len(f.cues) == 0 || slices.ContainsFunc(f.cues, func(cue string) bool { return strings.Contains(clause, cue) })
}
