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
		`{we}(?:(?:remove|delete|drop|retire)s?|are (?:removing|dropping)) {what}`),
	newForm(Removes, Stated, removalCues, "`legacy/` and `OldStore` are deleted.",
		`{what} (?:{is} (?:\w+ly )?(?:removed|deleted|dropped|retired|gone)|no longer exists?){rest}`),
	newForm(Replaces, Stated, "replac renam migrat switch away", "Replace Moment with Luxon.",
		`{we}(?:replaces?|renames?|(?:migrate|switch|move away) (?:\w+ )?from) {what} (?:with|by|to) (?P<by>.*)`),
	newForm(Replaces, Stated, "replac supersed renam", "Luxon replaces Moment.",
		`(?:(?P<by>\S+)|.*) replac(?:es|ing) {what}|`+
			`{what} {is} (?:replaced|superseded|renamed) (?:by|with|to) (?P<by>.*)`),
	newForm(Replaces, Decided, "move →", "Move `core/cache.py` to `store/cache.py`.",
		`{we}moves? {what} (?:to|into) \p{Co}|(?P<what>\p{Co}) → \p{Co}`),

	newForm(Only, Stated, importCues, "`web` depends only on `core` and `zod`.",
		`{who}{may}(?:only {needs}|(?:imports?|depends?(?: on)?|references?) (?:only|solely)(?: on| from)?) {what}`),
	newForm(Only, Stated, "standard stdlib", "`core` uses only the standard library.",
		`{who}{may}(?:uses? only|only uses?) (?:the )?(?:\w+ )?(?:standard library|stdlib)`),
	newForm(Only, Stated, importCues, "`core` has no dependencies.",
		`{who}(?:{has no} (?:(?:external|third-party|runtime) )*(?:dependencies|imports)|{needs} nothing)`),
	newForm(Only, Stated, "stdlib-only depend", "`core` stays dependency-free.",
		`{who}{stays} {leaf}|.* {leaf} (?:\w+ ){1,2}(?P<who>\p{Co}).*`),
	newForm(Leaf, Stated, "leaf depend referenc", "`core` is a leaf.",
		`{who}(?:{stays} an? (?:\w+ )?leaf(?: \w+)?|{has no} (?:internal|workspace|project) (?:dependencies|references))`),
	newForm(Apart, Stated, "other", "`web` and `db` must not import each other.",
		`{what} {never} {needs} (?:each other|one another)`),
	newForm(NoImport, Stated, "reverse", "`web` imports `core`, never the reverse.",
		`{what} {may}{needs} (?P<who>.+) and not the reverse`),
	newForm(NoImport, Stated, importCues, "`web` depends on `core`, never on `db`.",
		`{who}{may}{needs} .*,(?: and)? never(?: on| from)? {what}`),
	newForm(NoImport, Stated, importCues, "Only `store` imports `sqlalchemy`.",
		`(?:only {except} {may}|{except} is the only \w+ (?:that|allowed to) {may}`+
			`|(?:nothing|no \w+) outside(?: of)? {except} {may})imports? {what}`),
	newForm(NoImport, Stated, "import confined", "`boto3` is imported only in `cloud`.",
		`{what} (?:{only be} imported|{is} (?:only imported|imported only)|imports (?:are|stay) confined) {at} {except}`),
	newForm(NoImport, Stated, "imported", "`db` must never be imported by `domain`.",
		`{what} (?:{never} be|(?:is|are) never) imported(?: by (?P<who>.+)|{rest})`),
	newForm(NoImport, Stated, "import", "Imports from `db` are forbidden in `web`.",
		`(?:\w+ ){0,2}(?:imports (?:from|of)|importing) {what} {is} {banned}{rest}`),
	newForm(NoImport, Stated, "import", "Do not import `db` in `web`.",
		`(?P<who>)(?P<command>{do not}) import(?: from)? {what}`),
	newForm(NoImport, Background, "import know", "The domain layer must not import `flask`.",
		`{who}(?:(?:{never} imports?|{is} {banned} from importing)(?: anything)?(?: from)?`+
			`|(?:{has no} (?:imports?|knowledge)|(?:imports|knows) nothing)`+
			` (?:from|of|about)) {what}`),
	newForm(NoDepend, Background, "dep referenc", "`core` does not depend on `web`.",
		`{who}(?:{never} (?:depends? (?:up)?on|references?)|{stays} independent of`+
			`|(?:{has no}|{never} (?:have|take|gain)s? an?y?) (?:\w+ )?(?:dep\w* on|references? to)) {what}`),
	newForm(NoDepend, Decided, "dep import", "Nothing depends on `examples`.",
		`(?:nothing|no other \w+) {may}{needs} {what}|{what} (?:is not|{never} (?:be|appear as)) a dep\w* of any .*`),
	newForm(NoImport, Stated, importCues, "Nothing in `core` imports `web`.",
		`(?:nothing|no \w+) (?:in|under|inside) {who}{may}{needs} {what}`),
	newForm(NoImport, Stated, "import depend", "No `flask` import remains in `core`.",
		`(?:{who}(?:{has no}|{stays} free of)|no) {what}(?P<noun> imports?| dependenc\w+)`+
			`(?: remains?| {is} (?:allowed|added|introduced))?`+
			`(?P<rest>|,? (?:in|inside|within|under|from|outside|except|anywhere)\b.*)`),
	newForm(NoImport, Stated, "-free -agnostic -independent", "`domain` stays framework-free.",
		`{who}{stays} (?:pure,? (?:and )?)?{what}-(?:free|agnostic|independent)`),
	newForm(Inward, Stated, "inward", "Dependencies point inward.",
		`.*\b(?:dependenc\w+|imports)(?: \w+){0,3} inwards?\b.*`),
	newForm(Inward, Decided, "hexagonal clean onion ports", "Adopt a hexagonal architecture.",
		`(?:{we}(?:use|adopt|follow|apply)s? )?(?:[\w/-]+ ){0,3}`+
			`(?:(?:hexagonal|clean|onion) architecture|ports (?:and|&) adapters).*`),

	newForm(NoUse, Stated, "only", "Only `config.ts` may read `process.env`.",
		`only {except} (?:may|can|should|is allowed to) {use} {what}`),
	newForm(NoUse, Stated, "only confined restricted", "`process.env` is read only in `config.ts`.",
		`{what} (?:{only be} {used}|{is} (?:only {used}|{used} only|only allowed|allowed only|confined|restricted))`+
			` {at} {except}`),
	newForm(NoUse, Stated, useCues, "Never call `eval()` outside `scripts`.",
		`(?:{do not} {use}|we do not allow|{who}{never} {use}s?) {what}`),
	newForm(NoUse, Stated, "avoid stop ban forbid prohibit", "We ban `lodash`.",
		`{we}(?:avoid(?: using| calling)?|stop using|ban|forbid|prohibit) (?:(?:the )?use of |imports (?:of|from) )?{what}`),
	newForm(NoUse, Stated, useCues, "`pickle` must not be used in `web`.",
		`{what} (?:{never} be|(?:is|are) (?:not to be|never|no longer)) {used}{rest}`),
	newForm(NoUse, Background, "banned forbidden prohibited allowed permitted", "`console.log` is banned in `src`.",
		`(?:(?:the |any |direct )?(?:use of|usage of|using|calling|calls to) )?{what} {is} {banned}{rest}`),
	newForm(Lacks, Decided, "add introduc adopt", "Do not add `pandas` as a dependency.",
		`(?:we )?{never} (?:add|introduce|adopt) {what}|{what} {never} be (?:re)?(?:added|introduced){rest}`),
	newForm(Lacks, Decided, "no", "No `lodash`.",
		`(?:there (?:is|will be) )?no {what}(?: {is} (?:allowed|permitted){rest})?|{what} (?:is|are) not used`),

	newForm(Reinstates, Stated, "import depend use allowed restore reintroduce re-add", "`core` may import `web`.",
		`(?:{who}(?:may|can|now|again) (?:now )?(?:{needs}|use)|{we}(?:restore|reintroduce|re-add)s?) {what}`+
			`|{what} (?:{is} allowed|may (?:now )?be used)(?: again)?`),
	newForm(Chooses, Decided, "us adopt cho standardi built add decided select", "We use Zod for validation.",
		`"?(?:{we}(?:use|adopt(?:ed)?|ch?oo?sen?|selected|standardi[sz]e on)`+
			`|.* (?:uses|adopts|is built (?:on|with)|(?:will|must|shall|decided? to) use|we decided (?:for|on))) {what}`),
	newForm(Chooses, Decided, "through", "All HTTP goes through `httpx`.",
		`(?:all|every) .* (?:go|goes|must go) through {what}`),
	newForm(Chooses, Decided, "with using via", "Markdown is rendered with Comrak.",
		`(?:\S+ ){1,4}(?:is|are|(?:will|must) be) (?:\w+ed|done|made|written) (?:with|using|via) {what}`),
	newForm(Chooses, Decided, "used chosen", "Zod will be used for validation.",
		`{what} (?:(?:will|shall) be used (?:for|to|as) .*|(?:is|was) chosen{rest})`),
	newForm(Chooses, Stated, "add gain", "The server gains the `ssh2` dependency.",
		`(?:{we}adds?|.* gains?) (?P<what>.*\b(?:dependenc(?:y|ies)|crate|library)\b.*)|.* gains (?P<what>\p{Co}.*)`),
	newForm(Chooses, Decided, "the our", "Zod is the only validator.",
		`{what} (?:is|as) (?:the|our) .*|(?:the|our) (?:\S+ ){1,3}is (?P<what>\p{Co})`),
	newForm(Chooses, Decided, "run ship via manages handles", "Tests run on Vitest.",
		`(?:.* (?:runs? on|ships as .* with) {what}|.* via (?P<what>\p{Co}.*)|(?P<what>\S+) (?:manages|handles) .*)`),
	newForm(Chooses, Decided, "for with", "`zod` for validation.",
		`(?P<what>\p{Co})(?: [\d.]+)? (?:for|with the) .*`),
	newForm(Lists, Decided, "", "Backend: FastAPI + Pydantic.",
		`{what}`),
}

const (
	removalCues = "remov delete drop retire gone longer"
	useCues     = "use call read access invoke allow"
	importCues  = "import depend referenc"
)

// parts is what a form's braces stand for.
var parts = strings.NewReplacer(
	"{who}", `(?P<who>|.*? )`,
	"{what}", `(?P<what>.+?)`,
	"{except}", `(?P<except>.+?)`,
	"{rest}", `(?P<rest>|,? .*)`,
	"{we}", `(?:(?:we|this(?: adr| decision| record)?) (?:will |shall |also |have |decided? to )*)?`,
	"{is}", `(?:is|are|was|were|ha(?:s|ve) been|(?:will|must|may|shall) be)(?: now| also)?`,
	"{stays}", `(?:is|are|(?:must )?(?:be|stays?|remains?))(?: \w+ly)?`,
	"{leaf}", `(?:stdlib-only|dependency-free|zero-dependency)`,
	"{banned}", `(?:\w+ly )?(?:banned|forbidden|prohibited|disallowed|not (?:allowed|permitted))`,
	"{do not}", `(?:never|do not|don't|no code (?:may|should)|it is (?:forbidden|not allowed) to)`,
	"{use}", `(?:use|call|read|access|invoke)`,
	"{used}", `(?:used|called|read|accessed|invoked)`,
	"{only be}", `(?:must|may|can|should|shall) only be`,
	"{at}", `(?:in|by|from|inside|within|to)`,
	"{may}", `(?:(?:may|can|must|should|shall|will) )?`,
	"{never}", `(?:(?:(?:must|may|shall|should|will|does|do|can) ?(?:not|never|n't)|can't|won't|never|no longer`+
		`|(?:is|are) not (?:allowed|permitted|going) to|(?:have )?decided not to)`+
		`(?: directly| ever)?)`,
	"{has no}", `(?:(?:must |should |will )?(?:has|have|takes?|contains?|with) )?(?P<no>no|zero)`,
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
