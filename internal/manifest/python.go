package manifest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"deps.dev/util/semver"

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

var developmentWords = strings.Fields(`
	ci dev develop development doc docs lint linting qa quality test testing tests typing`)

func readPyproject(r *Repo, f *source.File, m *Manifest) error {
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

	if err == nil {
		err = addDynamic(newRequirementsReader(r, m), tool)
	}

	poetry := tool.Get("poetry")
	m.addTable(poetry.Get("dependencies"), false)
	m.addTable(poetry.Get("dev-dependencies"), true)
	for _, group := range settings.Fields(poetry.Get("group")) {
		m.addTable(group.Value.Get("dependencies"), group.Key != "main")
	}
	return err
}

// addDynamic adds the files from which setuptools or Hatch takes a project's requirements.
func addDynamic(reader *requirementsReader, tool *node.Value) error {
	dynamic := settings.At(tool, "setuptools", "dynamic")
	lists := []node.Field{
		{Value: settings.At(dynamic, "dependencies", "file")},
		{Value: settings.At(tool, "hatch", "metadata", "hooks", "requirements_txt", "files")},
	}
	for _, extra := range settings.Fields(dynamic.Get("optional-dependencies")) {
		lists = append(lists, node.Field{Key: extra.Key, Value: extra.Value.Get("file")})
	}
	for _, list := range lists {
		if list.Value == nil {
			continue
		}
		like := Dependency{Pos: list.Value.Pos, Dev: isForDevelopment(list.Key)}
		if err := reader.includeAll(list.Value.Strings(), like); err != nil {
			return err
		}
	}
	return nil
}

// addTable adds names with their versions, as Poetry and Pipenv write them.
func (m *Manifest) addTable(table *node.Value, isDev bool) {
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

// pipfileSettings are the tables of a Pipfile that are no groups of packages.
var pipfileSettings = []string{"pipenv", "requires", "scripts", "source"}

func readPipfile(_ *Repo, f *source.File, m *Manifest) error {
	root, err := settings.Parse(f)
	for _, group := range settings.Fields(root) {
		if !slices.Contains(pipfileSettings, group.Key) {
			m.addTable(group.Value, isForDevelopment(group.Key))
		}
	}
	return err
}
