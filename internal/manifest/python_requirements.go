package manifest

// This file reads requirements as pip does: one, some lines of them, or a file.

import (
	"cmp"
	"go/token"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/source"
)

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
	case strings.Contains(text, "${"): // pip fills it in from the environment
		m.Computed = append(m.Computed, d)
	case strings.HasPrefix(text, ".") || strings.Contains(location, "/"):
		d.Dir = beside(pos.Filename, location)
		d.Name = path.Base(d.Dir)
	default:
		return &settings.Fault{Pos: pos, Message: `this is not a requirement such as "name >= 1.2"`}
	}
	m.add(d)
	return nil
}

// isRequirements knows requirements-dev.txt, dev-requirements.txt, requirements/dev.txt and pip-tools' requirements.in.
func isRequirements(file string) bool {
	extension := path.Ext(file)
	if extension != ".txt" && extension != ".in" {
		return false
	}
	stem := strings.TrimSuffix(path.Base(file), extension)
	isNamed := strings.HasPrefix(stem, "requirements") || strings.HasSuffix(stem, "requirements")
	return isNamed || path.Base(path.Dir(file)) == "requirements"
}

func readRequirements(r *Repo, f *source.File, m *Manifest) error {
	name := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	if name == "requirements" {
		name = path.Base(path.Dir(f.Path)) // docs/requirements.txt
	}
	like := Dependency{Dev: isForDevelopment(name)}
	reader := newRequirementsReader(r, m)
	reader.seen[inclusion{file: f.Path, isDev: like.Dev}] = true
	return reader.addLines(f, source.Span{End: len(f.Text)}, like)
}

// A requirementsReader adds to one manifest, and includes each file once.
type requirementsReader struct {
	*Repo
	manifest *Manifest
	seen     map[inclusion]bool
}

type inclusion struct {
	file  string
	isDev bool
}

func newRequirementsReader(r *Repo, m *Manifest) *requirementsReader {
	return &requirementsReader{Repo: r, manifest: m, seen: map[inclusion]bool{}}
}

// addLines adds the requirements in a part of a file, which are otherwise like a given dependency.
func (r *requirementsReader) addLines(f *source.File, part source.Span, like Dependency) error {
	text := f.Text[part.Start:part.End]
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\\\n", "  "), "\t", " ") // every offset stays
	offset := part.Start
	for line := range strings.Lines(text) {
		like.Pos = f.Pos(offset + len(line) - len(strings.TrimLeft(line, " ")))
		offset += len(line)
		line, _, _ = strings.Cut(" "+line, " #")
		line = strings.Replace(strings.TrimSpace(line), "--editable", "-e", 1)
		line, _, _ = strings.Cut(line, " --") // options such as --hash
		included, isInclusion := strings.CutPrefix(strings.Replace(line, "--requirement", "-r", 1), "-r")

		var err error
		switch {
		case isInclusion && strings.Contains(included, "${"):
			r.manifest.Computed = append(r.manifest.Computed, like)
		case isInclusion:
			err = r.include(beside(f.Path, strings.Trim(included, " =")), like)
		case line == "" || line[0] == ';' || strings.HasPrefix(line, "%("): // setup.cfg's comment, or another of its lists
		case line[0] != '-' || strings.HasPrefix(line, "-e "):
			err = r.manifest.addRequirement(line, like.Pos, like)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// includeAll includes files that are named from the folder of like's manifest.
func (r *requirementsReader) includeAll(names []string, like Dependency) error {
	for _, name := range names {
		if err := r.include(beside(like.Pos.Filename, strings.TrimSpace(name)), like); err != nil {
			return err
		}
	}
	return nil
}

// include adds the requirements of a file, at like's position.
func (r *requirementsReader) include(file string, like Dependency) error {
	key := inclusion{file: file, isDev: like.Dev}
	if r.seen[key] {
		return nil
	}
	r.seen[key] = true
	f, err := r.read(file, disk.MaxConfig)
	if err != nil {
		return &settings.Fault{Pos: like.Pos, Message: file + " cannot be read: " + disk.Cause(err).Error()}
	}
	first := len(r.manifest.Dependencies)
	err = r.addLines(f, source.Span{End: len(f.Text)}, like)
	for i := range r.manifest.Dependencies[first:] {
		r.manifest.Dependencies[first+i].inherit(like.Pos)
	}
	return err
}
