package manifest

// A Gradle script is a program. This file reads the usual ways to declare a dependency in one, and runs nothing.

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

func isGradleScript(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".kts"), ".gradle")
}

func isGradleCatalogue(name string) bool { return strings.HasSuffix(name, ".versions.toml") }

var (
	// "group:artifact:version", project(":a:b"), kotlin("test"), group: "a", or libs.a.b
	gradleNotation = lazy.Regexp(`["']([\w.${}-]+:[A-Za-z$][^"'\s]*)["']` +
		`|\b(project|kotlin)\s*\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)["']` +
		`|\b(group|name|version)\s*[:=]\s*["']([^"']*)["']` +
		`|\b([A-Za-z]\w*(?:\.\w+)+)`)
	gradleAssignment = lazy.Regexp(`(?m)(\w+)[ \t]*[=:][ \t]*(?:["']([^"'\n]*)["']|(\d[\w.+-]*)[ \t]*$)`)
	gradleVariable   = lazy.Regexp(`\$\{?(?:\w+\.)*(\w+)\}?`)
)

// A gradleScript is one that is being read.
type gradleScript struct {
	*Repo
	file      *source.File
	text      string // without comments
	variables map[string]string
	manifest  *Manifest
}

func readGradleScript(r *Repo, f *source.File, m *Manifest) error {
	src := lang.Of(f.Path).Read(f.Text)
	if offset, isOpen := src.Unclosed(); isOpen {
		return &settings.Fault{Pos: f.Pos(offset), Message: "this comment or string is never closed"}
	}
	s := gradleScript{Repo: r, file: f, text: src.WithoutComments(), variables: map[string]string{}, manifest: m}
	for _, file := range slices.Backward(r.above(path.Dir(f.Path), "gradle.properties")) {
		if properties, err := r.read(file, disk.MaxConfig); err == nil { // without it, a version is not known
			s.define(properties.Text)
		}
	}
	s.define(s.text)

	code := src.Code()
	var blocks []string // the headers of those that are open
	start, parentheses := 0, 0
	for i := range len(code) + 1 {
		c := byte('\n')
		if i < len(code) {
			c = code[i]
		}
		switch {
		case c == '(':
			parentheses++
		case c == ')':
			parentheses = max(0, parentheses-1)
		case parentheses > 0 || (c == '\n' && strings.HasSuffix(strings.TrimRight(code[:i], " \t"), ",")):
		case c == '\n' || c == ';' || c == '{' || c == '}':
			if err := s.readStatement(source.Span{Start: start, End: i}, blocks); err != nil {
				return err
			}
			if c == '{' {
				blocks = append(blocks, strings.TrimSpace(s.text[start:i]))
			} else if c == '}' && len(blocks) > 0 {
				blocks = blocks[:len(blocks)-1]
			}
			start = i + 1
		}
	}
	return nil
}

func (s gradleScript) define(text string) {
	for _, assignment := range gradleAssignment().FindAllStringSubmatch(text, -1) {
		s.variables[assignment[1]] = assignment[2] + assignment[3]
	}
}

func (s gradleScript) fill(text string) string {
	return expand(text, gradleVariable(), func(name string) string { return s.variables[name] })
}

// readStatement reads the text between two line ends, semicolons or braces.
func (s gradleScript) readStatement(span source.Span, blocks []string) error {
	const deepest = 10 // the blocks that are looked at
	blocks = blocks[max(0, len(blocks)-deepest):]
	text := s.text[span.Start:span.End]
	opening := strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(text), "add("), `"'`)
	configuration := opening[:strings.IndexAny(opening+" ", " \t(\"'")]
	isWithin := func(part string) bool {
		return slices.ContainsFunc(blocks, func(header string) bool { return strings.Contains(header, part) })
	}
	if slices.Contains([]string{"exclude", "because", "module", "substitute"}, configuration) {
		return nil
	}
	like := Dependency{
		Indirect: configuration == "classpath",
		Shared:   isWithin("constraints") || !isWithin("dependencies"),
	}
	isTest := strings.HasPrefix(configuration, "test") || strings.Contains(configuration, "Test") || isWithin("Test")
	like.Dev = isTest || like.Indirect || strings.HasPrefix(configuration, "debug") || configuration == "developmentOnly"

	named := map[string]string{}
	for _, at := range gradleNotation().FindAllStringSubmatchIndex(text, -1) {
		part := func(n int) string { return text[max(0, at[2*n]):max(0, at[2*n+1])] }
		d := like
		d.Pos = s.file.Pos(span.Start + at[0])
		switch {
		case !isWithin("dependencies"):
			s.addVariable(d, part(1), text[:at[0]])
		case part(1) != "":
			d.Name, d.Range = coordinates(s.fill(part(1)))
			s.manifest.add(d)
		case part(2) == "kotlin":
			d.Name = "org.jetbrains.kotlin:kotlin-" + part(3)
			s.manifest.add(d)
		case part(2) == "project":
			s.addProject(d, strings.Split(strings.TrimPrefix(part(3), ":"), ":"))
		case part(4) != "":
			named[part(4)] = s.fill(part(5))
			like.Pos = cmp.Or(like.Pos, d.Pos)
		default:
			if err := s.addAccessor(d, part(6)); err != nil {
				return err
			}
		}
	}
	if named["group"] != "" && named["name"] != "" {
		like.Name, like.Range = named["group"]+":"+named["name"], gradleRange(named["version"])
		s.manifest.add(like)
	}
	return nil
}

// addVariable adds full coordinates that are given a name, as in: val json = "org.example:json:1.2".
func (s gradleScript) addVariable(d Dependency, literal, before string) {
	before = strings.TrimRight(before, " \t")
	d.Name, d.Range = coordinates(s.fill(literal))
	d.Shared = false // nothing tells where it is used
	if _, isVersion := maven.Floor(d.Range); isVersion && strings.TrimRight(before, "=:") != before {
		s.manifest.add(d)
	}
}

func (s gradleScript) addProject(d Dependency, segments []string) {
	d.Name = segments[len(segments)-1]
	dir := path.Dir(s.file.Path)
	if roots := append(s.above(dir, "settings.gradle.kts"), s.above(dir, "settings.gradle")...); roots != nil {
		dir = path.Dir(roots[0])
	} else {
		dir = "."
	}
	d.Dir = path.Join(dir, path.Join(segments...))
	s.manifest.add(d)
}

// addAccessor adds what a name such as libs.junit.api stands for in gradle/libs.versions.toml.
func (s gradleScript) addAccessor(like Dependency, accessor string) error {
	catalogue, alias, _ := strings.Cut(strings.TrimSuffix(accessor, ".get"), ".")
	if catalogue == "projects" {
		s.addProject(like, strings.Split(kebabCase(alias), "."))
		return nil
	}
	files := s.above(path.Dir(s.file.Path), "gradle/"+catalogue+".versions.toml")
	if files == nil {
		return nil
	}
	entries, err := s.table(files[0], gradleCatalogue)
	for _, entry := range entries[alias] {
		like.Name, like.Range = entry.Name, entry.Range
		s.manifest.add(like)
	}
	return err
}

func kebabCase(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			b.WriteByte('-')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
