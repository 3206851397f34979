package constraint

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Package is a pattern of what is imported or depended on: "os", "./store/...", "example.com/*/api", "node:fs".
type Package struct {
	Text  string // as written
	Local bool   // it is written as a folder, and is matched against folders from the root
	Path  string // without any "/..."
	Below bool   // it ends in "/..."

	Version Bound // of a module
}

func newPackage(root, text string) (Package, error) {
	p := Package{Text: text, Local: isLocal(text)}
	p.Path, p.Below = strings.CutSuffix(text, "/...")
	if strings.Contains(p.Path, "...") || strings.Contains(p.Path, "**") {
		return p, fmt.Errorf(`%s is not a package; end it with "/..." for all below, or write "*" for one segment`, text)
	}
	if err := checkSlashes(text); err != nil {
		return p, err
	}
	if p.Local {
		p.Path = path.Join(root, p.Path)
		if tree.Within(p.Path, "..") {
			return p, fmt.Errorf("%s is outside the repository", text)
		}
		return p, nil
	}
	if !isName(p.Path) {
		return p, fmt.Errorf("%s is not an import path, or a folder such as ./store", text)
	}
	return p, nil
}

// MayBeGo reports whether Go could have such a package or module.
func (p Package) MayBeGo() bool {
	return p.Local || module.CheckImportPath(strings.ReplaceAll(p.Path, "*", "x")) == nil
}

func isLocal(text string) bool {
	return tree.Within(text, "..") || text == "." || strings.HasPrefix(text, "./")
}

func (p Package) String() string { return p.Text }

// Match compares the pattern with an import path, or with a folder if it is
// Local. It returns the part that precedes what "/..." matched.
func (p Package) Match(name string) (matched string, ok bool) {
	if name == "" {
		return "", false
	}
	matched = p.Path
	if strings.Contains(p.Path, "*") {
		segments := strings.Split(name, "/")
		matched = path.Join(segments[:min(len(segments), strings.Count(p.Path, "/")+1)]...)
		if fits, _ := path.Match(p.Path, matched); !fits || matched == "." { // a malformed pattern fits nothing
			return "", false
		}
	}
	return matched, name == matched || (p.Below && tree.Within(name, matched))
}

// A Name is a Go declaration: "os.Exit", "./store.Disk.Close".
type Name struct {
	Text    string // as written
	Package string // the import path; "" for a folder that is in no module
	Dir     string // the package's folder from the root; "" if it is not in the repository
	Object  string
	Member  string // a field or method of Object, or ""
}

func newName(root, text string) (Name, error) {
	malformed := fmt.Errorf("%s is not a name such as os.Exit or ./store.Disk.Close", text)
	dir, last := path.Split(text)
	parts := strings.Split(last, ".")
	if strings.HasPrefix(text, "..") && dir == "" { // "..Name" is Name in the package "."
		parts = append([]string{"."}, parts[2:]...)
	}
	// The last segment of "gopkg.in/yaml.v3.Node" has a dot of its own.
	for len(parts) > 2 && (len(parts) > 3 || isVersion(parts[1])) {
		parts = append([]string{parts[0] + "." + parts[1]}, parts[2:]...)
	}
	if len(parts) < 2 || strings.Contains(text, "*") {
		return Name{}, malformed
	}
	for _, part := range parts[1:] {
		if !token.IsIdentifier(part) {
			return Name{}, malformed
		}
	}
	pkg, err := newPackage(root, dir+parts[0])
	if err != nil || pkg.Below || !pkg.MayBeGo() {
		return Name{}, malformed
	}

	n := Name{Text: text, Object: parts[1]}
	if len(parts) > 2 {
		n.Member = parts[2]
	}
	if pkg.Local {
		n.Dir = pkg.Path
	} else {
		n.Package = pkg.Path
	}
	return n, nil
}

// isVersion reports whether a word ends a package's name, as in yaml.v3 and nats.go.
func isVersion(word string) bool {
	digits, ok := strings.CutPrefix(word, "v")
	return word == "go" || (ok && digits != "" && strings.Trim(digits, "0123456789") == "")
}

func (n Name) String() string { return n.Text }

// Ident returns the last word of the name, which is how code spells it.
func (n Name) Ident() string { return cmp.Or(n.Member, n.Object) }
