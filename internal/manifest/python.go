package manifest

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

var pypi = &Ecosystem{system: semver.PyPI, canonical: func(name string) string { // PEP 503
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || r == '.' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "-")
}}

// anyPythonVersion is the range of a requirement that has none.
const anyPythonVersion = ">=0"

// isForDevelopment goes by the name of an extra or of a requirements file, since nothing else says.
func isForDevelopment(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(developmentWords, word) })
}

var developmentWords = strings.Fields("ci dev develop development doc docs lint linting test testing tests typing")

// requirement is PEP 508's: "a[extra] (>=1,<2) ; marker", or "a @ URL".
var requirement = lazy.Regexp(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*` +
	`(?:(@.*)|\(?\s*([<>=!~][^;)]*)?\)?\s*(?:;.*)?)$`)

// addRequirement adds one requirement, which is otherwise like a given dependency.
func (m *Manifest) addRequirement(text string, pos token.Position, like Dependency) error {
	text, _ = strings.CutPrefix(strings.TrimSpace(text), "-e ")
	text = strings.TrimSpace(text)
	d := like
	d.Pos = pos
	parts := requirement().FindStringSubmatch(text)
	_, egg, hasEgg := strings.Cut(text, "egg=")
	location, _, _ := strings.Cut(text, "[")
	switch isArchive := strings.HasSuffix(text, ".whl") || strings.HasSuffix(text, ".tar.gz"); {
	case parts != nil && parts[2] != "":
		d.Name = parts[1]
	case parts != nil && !isArchive:
		d.Name, d.Range = parts[1], cmp.Or(strings.TrimSpace(parts[3]), anyPythonVersion)
	case hasEgg:
		d.Name = egg[:strings.IndexAny(egg+" ", "&[=; ")]
	case isArchive:
		d.Name, _, _ = strings.Cut(path.Base(text), "-")
	case strings.Contains(text, "://"): // the repository's name is the best guess
		name, _, _ := strings.Cut(path.Base(text), "@")
		d.Name = strings.TrimSuffix(name, ".git")
	case strings.HasPrefix(text, ".") || strings.Contains(location, "/"):
		d.Dir = beside(pos.Filename, location)
		d.Name = path.Base(d.Dir)
	default:
		return &settings.Fault{Pos: pos, Message: `this is not a requirement such as "name >= 1.2"`}
	}
	m.add(d)
	return nil
}

func readPyproject(_ *Repo, f *source.File, m *Manifest) error {
	root, err := settings.Parse(f)
	if err != nil {
		return err
	}
	project, tool := root.Get("project"), root.Get("tool")
	m.Name = cmp.Or(project.Get("name").String(), settings.At(tool, "poetry", "name").String())
	addList := func(list *node.Value, like Dependency) {
		for _, item := range list.Each() {
			if item.Is(node.Scalar) && err == nil { // a table includes another group, which is read by itself
				err = m.addRequirement(item.Text, item.Pos, like)
			}
		}
	}

	dev := Dependency{Dev: true}
	addList(project.Get("dependencies"), Dependency{})
	for _, extra := range settings.Fields(project.Get("optional-dependencies")) {
		addList(extra.Value, Dependency{Dev: isForDevelopment(extra.Key)})
	}
	addList(settings.At(root, "build-system", "requires"), Dependency{Dev: true, Indirect: true})
	addList(settings.At(tool, "uv", "dev-dependencies"), dev)
	for _, groups := range []*node.Value{root.Get("dependency-groups"), settings.At(tool, "pdm", "dev-dependencies")} {
		for _, group := range settings.Fields(groups) {
			addList(group.Value, dev)
		}
	}
	for _, environment := range settings.Fields(settings.At(tool, "hatch", "envs")) {
		addList(environment.Value.Get("dependencies"), dev)
		addList(environment.Value.Get("extra-dependencies"), dev)
	}

	poetry := tool.Get("poetry")
	m.addPoetry(poetry.Get("dependencies"), false)
	m.addPoetry(poetry.Get("dev-dependencies"), true)
	for _, group := range settings.Fields(poetry.Get("group")) {
		m.addPoetry(group.Value.Get("dependencies"), group.Key != "main")
	}
	return err
}

func (m *Manifest) addPoetry(table *node.Value, isDev bool) {
	for _, field := range settings.Fields(table) {
		if field.Key == "python" {
			continue
		}
		for _, entry := range field.Value.Each() { // a list has one for each environment
			versions := cmp.Or(entry.String(), entry.Get("version").String())
			d := Dependency{Name: field.Key, Pos: field.Pos, Range: poetryRange(versions), Dev: isDev}
			if dir := entry.Get("path").String(); dir != "" {
				d.Dir = beside(field.Pos.Filename, dir)
			}
			m.add(d)
		}
	}
}

// poetryRange returns a range of PEP 440 that starts where one of Poetry's does.
func poetryRange(versions string) string {
	switch {
	case versions == "*":
		return anyPythonVersion
	case numbers(versions) != "":
		return "==" + versions
	case strings.HasPrefix(versions, "^"), strings.HasPrefix(versions, "~") && !strings.HasPrefix(versions, "~="):
		return ">=" + versions[1:]
	}
	return versions
}

// isRequirements knows requirements-dev.txt, dev-requirements.txt and requirements/dev.txt.
func isRequirements(file string) bool {
	stem, isText := strings.CutSuffix(path.Base(file), ".txt")
	isNamed := strings.HasPrefix(stem, "requirements") || strings.HasSuffix(stem, "requirements")
	return isText && (isNamed || path.Base(path.Dir(file)) == "requirements")
}

func readRequirements(r *Repo, f *source.File, m *Manifest) error {
	name := path.Base(f.Path)
	if stem := strings.TrimSuffix(name, ".txt"); stem == "requirements" {
		name = path.Base(path.Dir(f.Path)) // docs/requirements.txt
	}
	reader := requirementsReader{Repo: r, manifest: m, isDev: isForDevelopment(name), seen: map[string]bool{f.Path: true}}
	return reader.readFile(f)
}

// A requirementsReader reads one file, and each that it includes once.
type requirementsReader struct {
	*Repo
	manifest *Manifest
	isDev    bool
	seen     map[string]bool
}

func (r requirementsReader) readFile(f *source.File) error {
	text := strings.ReplaceAll(strings.ReplaceAll(f.Text, "\\\n", "  "), "\t", " ") // every offset stays
	offset := 0
	for line := range strings.Lines(text) {
		pos := f.Pos(offset + len(line) - len(strings.TrimLeft(line, " ")))
		offset += len(line)
		line, _, _ = strings.Cut(" "+line, " #")
		line = strings.Replace(strings.TrimSpace(line), "--editable", "-e", 1)
		line, _, _ = strings.Cut(line, " --") // options such as --hash
		included, isInclusion := strings.CutPrefix(strings.Replace(line, "--requirement", "-r", 1), "-r")

		var err error
		switch {
		case isInclusion:
			err = r.include(beside(f.Path, strings.Trim(included, " =")), pos)
		case line != "" && (line[0] != '-' || strings.HasPrefix(line, "-e ")):
			err = r.manifest.addRequirement(line, pos, Dependency{Dev: r.isDev})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r requirementsReader) include(file string, at token.Position) error {
	if r.seen[file] {
		return nil
	}
	r.seen[file] = true
	f, err := r.read(file, disk.MaxConfig)
	if err != nil {
		return &settings.Fault{Pos: at, Message: file + " cannot be read: " + disk.Cause(err).Error()}
	}
	first := len(r.manifest.Dependencies)
	err = r.readFile(f)
	for i := range r.manifest.Dependencies[first:] {
		r.manifest.Dependencies[first+i].inherit(at)
	}
	return err
}
