package naming

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/outline"
)

// A Name is what a file name says about a record.
type Name struct {
	Ref
	ID     string // as the log spells it: "ADR-0007"; the file's stem when it has no number
	Digits string // the number as written
	Letter string // the a of ADR-7a
	Slug   string
	Marked bool // the name says "ADR", and so needs no folder to vouch for it

	Prefixed bool   // it has its Series in place of "ADR", as DR-6 does
	Folder   string // set by a log whose folders each count from 1
}

// Key is the same for two records of one log only if their numbers collide.
func (n Name) Key() string {
	return strings.ToLower(n.Owner + "/" + n.Series + "/" + n.Letter + n.Folder + "/" + cmp.Or(n.Number, n.ID))
}

// ParseFile reads a base name, such as "0007-use-x.md", as that of a record.
func ParseFile(file string) (Name, bool) {
	format := outline.FormatOf(file)
	if format == outline.Unknown {
		return Name{}, false
	}
	stem := strings.TrimSuffix(file, path.Ext(file))
	if strings.EqualFold(path.Ext(stem), ".adr") {
		return parseSuffixed(strings.TrimSuffix(stem, path.Ext(stem)))
	}
	name, ok := ParseStem(stem)
	return name, ok && (name.Marked || format != outline.TOML)
}

// parseSuffixed reads the stem of "0007-use-x.adr.md" or "use-x.adr.md".
func parseSuffixed(stem string) (Name, bool) {
	name, ok := ParseStem(stem)
	if !ok {
		name = Name{ID: stem, Slug: stem}
	}
	name.Marked = true
	return name, stem != "" && !tree.IsTemplate(strings.ToLower(stem))
}

var (
	// "DR-006-use-x", "ARCH-014-use-x".
	prefixedName = pattern.New(`^(?:(?P<series>` + Prefix + `)[-_]?|(?P<series>` + Series + `)-)` +
		`(?P<digits>` + Digits + `)(?:[-_ .]+(?P<slug>.*))?$`)

	usualPrefix = pattern.New(`^` + Prefix + `$`)

	// "ADR-TBD-use-x", "XXXX-use-x".
	temporaryName = pattern.New(`^(?i:(?:adr[-_ ]?)?(?:tbd|tba|tmp|temp|x{3,}|n{3,})|adr[-_ ]?(?:xx?|new|next|wip))` +
		`[-_ .]+(?P<slug>.+)$`)
)

// ParsePrefixed reads a base name such as "DR-006-use-x.md". The prefix is
// its series. Only a log's folder makes a record of such a page.
func ParsePrefixed(file string) (Name, bool) {
	m, ok := prefixedName.Find(strings.TrimSuffix(file, path.Ext(file)))
	if !ok || !outline.FormatOf(file).IsPage() || strings.EqualFold(m.Group("slug"), "template") {
		return Name{}, false
	}
	name := Name{Ref: RefOf(m), Digits: m.Group("digits"), Slug: m.Group("slug")}
	name.Series = strings.ToUpper(name.Series)
	name.ID = name.Series + "-" + name.Digits
	name.Prefixed = name.Series != "ADR"
	return name, true
}

// ParseInLog is [ParseFile] for a file in a log's folder, where "DR-006.md" is a record too.
// The name of "ARCH-014.md" is not enough, since it may be a ticket's.
func ParseInLog(file string) (Name, bool) {
	if name, ok := ParseFile(file); ok {
		return name, true
	}
	name, _ := ParsePrefixed(file)
	return name, name.Prefixed && usualPrefix.Matches(name.Series)
}

// Unnumbered returns the name of a record that has no number, and whether it is waiting for one, as "ADR-TBD-x.md" is.
func Unnumbered(file string) (name Name, temporary bool) {
	stem := strings.TrimSuffix(file, path.Ext(file))
	m, temporary := temporaryName.Find(stem)
	return Name{ID: stem, Slug: cmp.Or(m.Group("slug"), stem)}, temporary
}

// ParsePath reads a path in a log as that of a record, which may have a folder of its own,
// as "0007-use-x/README.md" does. It also returns the folder that holds the record.
func ParsePath(file string) (name Name, folder string, ok bool) {
	if IsFolderPage(path.Base(file)) {
		file = path.Dir(file) + path.Ext(file)
	}
	if name, ok = ParseFile(path.Base(file)); !ok {
		name, ok = ParsePrefixed(path.Base(file))
	}
	return name, path.Dir(file), ok
}

// The forms of a name, in the order in which they are tried.
var (
	// "20230105-use-x", "adr-2023-01-05-use-x", "2023_01_05.use_x".
	datedName = pattern.New(`^(?P<mark>(?i:adr)[-_ ]?)?(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:\d{4,6})?` +
		`(?:[-_ .]+(?P<slug>.*))?$`)

	// "adr-draft-use-x".
	draftName = pattern.New(`^(?i:adr[-_]draft)[-_](?P<slug>.+)$`)

	// "0007-use-x". Some sites put its place in their menu first: "3.007-use-x".
	bareName = pattern.New(`^(?:\d{1,2}\.(?P<digits>\d{3,4})|(?P<digits>` + Digits + `))(?P<letter>[a-z])?` +
		`(?:[-_ .]+(?P<slug>.*))?$`)

	// "ADR-7-use-x", "Adr007UseX".
	markedName = pattern.New(`^` + ID + `(?P<letter>[a-z])?(?:[-_ .:]+(?P<slug>.*)|(?P<slug>\p{Lu}\pL.*))?$`)
)

// "adr-review-2026-07-17", whose 2026 is no number.
var datedPage = pattern.New(`^(?i:adr)[-_][A-Za-z]+[-_]20\d\d-[01]\d-[0-3]\d`)

// ParseStem reads a name that has no extension.
func ParseStem(stem string) (Name, bool) {
	lower := strings.ToLower(stem)
	opensWithDigit := stem != "" && '0' <= stem[0] && stem[0] <= '9'
	plausible := opensWithDigit || strings.Contains(lower, "adr")
	if !plausible || tree.IsTemplate(lower) {
		return Name{}, false
	}
	if m, ok := datedName.Find(stem); ok {
		return Name{ID: stem, Slug: m.Group("slug"), Marked: m.Group("mark") != ""}, true
	}
	if m, ok := draftName.Find(stem); ok {
		return Name{ID: stem, Slug: m.Group("slug"), Marked: true}, true
	}
	if m, ok := bareName.Find(stem); ok {
		return numberedName(m), !strings.HasSuffix(stem, ".index")
	}
	m, ok := markedName.Find(stem)
	name := numberedName(m)
	// "review-adr-7" is about a record; "ORG-ADR-7" is one.
	if !ok || name.Owner != strings.ToUpper(name.Owner) || datedPage.Matches(stem) {
		return Name{}, false
	}
	name.Marked = true
	return name, true
}

func numberedName(m pattern.Match) Name {
	name := Name{Ref: RefOf(m), Digits: m.Group("digits"), Letter: m.Group("letter"), Slug: m.Group("slug")}
	parts := []string{name.Owner, "ADR", name.Series, name.Digits + name.Letter}
	name.ID = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-")
	return name
}

// IsFolderPage reports whether a base name is that of a folder's own page, as "README.md" is.
func IsFolderPage(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))
	return tree.IsProse(file) && (stem == "readme" || stem == "index" || stem == "_index")
}

var indexPages = []string{"toc.md", "intro.md", "overview.md", "summary.md"}

// MayBeIndex reports whether a base name is that of a page that may list the records, as "toc.md" is.
func MayBeIndex(file string) bool {
	return IsFolderPage(file) || slices.Contains(indexPages, strings.ToLower(file))
}

// IsAboutFolder reports whether a base name is that of an index, or of a page that says how to work in its folder.
func IsAboutFolder(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))
	isGuide := strings.Contains(stem, "readme") || slices.Contains([]string{"agents", "claude", "contributing"}, stem)
	return isGuide || MayBeIndex(file)
}

// MayHoldLog reports whether a file is named like a whole log on one page, as "DECISIONS.md" is.
func MayHoldLog(file string) bool {
	base := path.Base(file)
	stem, isMarkdown := strings.CutSuffix(strings.ToLower(base), ".md")
	if !isMarkdown {
		return false
	}
	frontsLogFolder := IsFolderPage(base) && IsLog(path.Base(path.Dir(file)))
	return frontsLogFolder || IsLog(stem) || stem == "architecture"
}

// Untranslated returns the file that a translation would be of: "0007-x.md" for "0007-x.ja.md".
func Untranslated(file string) (original string, ok bool) {
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	language := path.Ext(stem)
	if _, version := CutVersion(file); version > 0 || len(language) < len(".ja") {
		return "", false
	}
	return strings.TrimSuffix(stem, language) + extension, true
}

// "_ja.md", ".zh-CN.md", "/pt-br/".
var languageMark = pattern.New(`(?i)(?:[-_.]` + languageCode + `(?P<after>\.\w+)$|/` + languageCode + `(?P<after>/))`)

const languageCode = `(?:eng?|fra?|de|es|pt|nl|it|ja|jp|zh|cn|ko|kr|ru|uk|pl|tr|vi)(?:[-_](?:[a-z]{2}|hans|hant))?`

// WithoutLanguage returns a path less the languages in it:
// "adr/0007-x.md" for "adr/ja/0007-x.md" or "adr/0007-x_en.md".
func WithoutLanguage(file string) string { return languageMark().ReplaceAllString(file, "${after}") }

// "0007-x.v2.md", "0007-x-v2.md".
var versionMark = pattern.New(`[-_.]v(?P<version>\d{1,3})(?P<extension>\.\w+)$`)

// CutVersion returns "0007-x.md" and 2 for "0007-x.v2.md". A file with no version has 0.
func CutVersion(file string) (unversioned string, version int) {
	m, ok := versionMark.Find(file)
	if !ok {
		return file, 0
	}
	version, _ = strconv.Atoi(m.Group("version"))
	return file[:m.Start] + m.Group("extension"), version
}
