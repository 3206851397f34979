package manifest

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/records/source"
)

func open(texts map[string]string) *Repo {
	return Open(slices.Sorted(maps.Keys(texts)), func(file string, _ int64) (*source.File, error) {
		if text, ok := texts[file]; ok {
			return source.Decode(file, []byte(text)), nil
		}
		return nil, fs.ErrNotExist
	})
}

func samples(t testing.TB) map[string]string {
	archive, err := txtar.ParseFile("testdata/manifests.txtar")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, f := range archive.Files {
		texts[f.Name] = string(f.Data)
	}
	return texts
}

func summary(d Dependency) string {
	text := fmt.Sprintf("%s:%d %s %q", d.Pos.Filename, d.Pos.Line, d.Name, d.Range)
	for _, note := range [][2]string{{"as", d.Alias}, {"by", d.Replacement}, {"in", d.Dir}, {"from", d.From}} {
		if note[1] != "" {
			text += " " + note[0] + " " + note[1]
		}
	}
	for i, is := range []bool{d.Dev, d.Indirect, d.Shared} {
		if is {
			text += []string{" dev", " indirect", " shared"}[i]
		}
	}
	return text
}

func TestRead(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		texts := samples(t)
		want := texts["want"]
		for file, text := range texts {
			texts[file] = strings.ReplaceAll(text, "\n", lineEnd)
		}
		var got strings.Builder
		r := open(texts)
		for _, file := range slices.DeleteFunc(slices.Clone(r.files), func(file string) bool { return !Is(file) }) {
			m, err := r.Read(file)
			if err != nil {
				fmt.Fprintln(&got, err)
				continue
			}
			for _, d := range m.Dependencies {
				fmt.Fprintln(&got, summary(d))
			}
		}
		if got.String() != want {
			t.Fatalf("got:\n%s", &got)
		}
	}
}

func TestNames(t *testing.T) {
	for _, test := range []struct {
		ecosystem     *Ecosystem
		pattern, name string
		want          bool
	}{
		{pypi, "web-kit", "Web_.Kit", true},
		{cargo, "time-kit", "time_kit", true},
		{nuget, "log.kit", "Log.Kit", true},
		{nuget, "Log", "Log.Kit", false},
		{npm, "dates", "dates-lite", false},
		{npm, "a_b", "a-b", false},
		{npm, "@lab/*", "@lab/check", true},
		{maven, "org.json", "org.json:core", true},
		{maven, "core", "org.json:core", true},
		{maven, "org.json:*", "org.json:core", true},
		{maven, "org.xml:core", "org.json:core", false},
	} {
		if got := test.ecosystem.Names(test.pattern, test.name); got != test.want {
			t.Errorf("%s names %s: got %t", test.pattern, test.name, got)
		}
	}
}

func TestFloors(t *testing.T) {
	const unknown = 2
	for _, test := range []struct {
		ecosystem         *Ecosystem
		versions, version string
		want              int
	}{
		{npm, "^19.1.0", "19", 0},
		{npm, "^19.1.0", "19.0.0", +1},
		{npm, "^19.1.0", "1", +1},
		{npm, "^19 || ^18.2", "19", -1},
		{npm, "19.x", "19", 0},
		{npm, ">=19", "19", 0},
		{npm, "19.0.0-rc.1", "19", -1},
		{npm, ">1.2.3", "1.2.3", +1},
		{npm, "<20", "1", -1},
		{npm, "*", "1", -1},
		{npm, "latest", "1", unknown},
		{npm, "workspace:*", "1", unknown},
		{npm, "github:a/b", "1", unknown},
		{pypi, "<5, >=4.2", "4.2", 0},
		{pypi, "~=1.10", "1.9", +1},
		{pypi, "==2.*", "2", 0},
		{pypi, "==2.0rc1", "2", -1},
		{pypi, "==1.2.3.4", "1.2.3.5", -1},
		{pypi, ">=1.0,!=1.5", "1", 0},
		{pypi, ">4", "4", 0},
		{pypi, anyPythonVersion, "1", -1},
		{cargo, "0.3", "0.3.0", 0},
		{cargo, "=1.2.3", "1.3", -1},
		{cargo, "1.*", "1", 0},
		{maven, "33.0.0-jre", "33", 0},
		{maven, "5.6.15.Final", "5.6.15", 0},
		{maven, "[1.5,2)", "1.5", 0},
		{maven, "(,2)", "1", -1},
		{maven, "${a}", "1", unknown},
		{maven, "", "1", unknown},
		{nuget, "[1.2,2)", "1.2", 0},
		{nuget, "8.*", "8", 0},
		{nuget, "8.0.1.2", "8.0.2", -1},
		{Go, "v1.9.0", "v1.4.0", +1},
		{Go, "v1.4.2", "1.4", 0},
		{Go, "v1.4.0", "2", -1},
		{Go, "v20.1.0+incompatible", "20.1.0", 0},
	} {
		got := unknown
		floor, ok := test.ecosystem.Floor(test.versions)
		if ok {
			got = floor.Compare(test.version)
		}
		if got != test.want {
			t.Errorf("%s (%+v) against %s: got %d, want %d", test.versions, floor, test.version, got, test.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	texts := samples(f)
	texts["old/setup.py"] = "a = ['b']\na += c()\nsetup(install_requires=[*a, \"d\"], extras_require={'e': 'f'})\n"
	texts["old/setup.cfg"] = "[options]\ninstall_requires =\n  a>=1\n[options.extras_require]\nb = file: c.txt\n"
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(file string) bool { return !Is(file) })
	for i, file := range files {
		f.Add(uint(i), texts[file])
	}
	f.Fuzz(func(t *testing.T, i uint, text string) {
		file := files[i%uint(len(files))]
		edited := maps.Clone(texts)
		edited[file] = text
		m, _ := open(edited).Read(file)
		for _, d := range m.Dependencies {
			if d.Pos.Filename != file || !d.Pos.IsValid() {
				t.Fatalf("%s is at %s", d.Name, d.Pos)
			}
			if floor, ok := m.Ecosystem.Floor(d.Range); ok {
				floor.Compare("1.2")
			}
		}
	})
}
