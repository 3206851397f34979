package contract

import (
	"errors"
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/node"
)

// An Upstream is a log in another repository that binds this one. It has either Git and Commit, or Path.
type Upstream struct {
	Name   Word
	Git    string // the repository's address, which may hold credentials
	Commit string // in lower case; "" until it is pinned
	Path   string // a checkout: absolute, or from the folder that the log governs
	Dir    string // the log's folder in that repository; "" for its only log

	// Problem is why the entry cannot be used, or nil. It then has only its Name.
	Problem *node.Problem
}

var (
	upstreamName = lazy.Regexp(`^[A-Za-z][\w-]*[A-Za-z\d]$`)
	commitID     = lazy.Regexp(`^[\da-f]{7,64}$`)
)

// CheckUpstreamName says why a word could not stand before an id, as in "platform ADR-N".
func CheckUpstreamName(name string) error {
	if !upstreamName().MatchString(name) {
		return errors.New("the name of an upstream is two or more letters, digits and hyphens, and begins with a letter")
	}
	return nil
}

// upstreams keeps a faulty entry too, so that no run goes ahead without its log.
func (d decoder) upstreams(e entry) {
	for _, e := range d.upstreamEntries(e) {
		before := len(d.Problems)
		u := d.upstream(e)
		if len(d.Problems) == before {
			if err := u.check(); err != nil {
				d.errorf(e.name.Pos, "%v", err)
			}
		}
		if len(d.Problems) > before {
			u = Upstream{Name: u.Name, Problem: new(d.Problems[before])}
		}
		d.Upstreams = append(d.Upstreams, u)
	}
}

// upstreamEntries returns the entries under upstream:. Any other shape counts as one upstream that cannot be used.
func (d decoder) upstreamEntries(e entry) []entry {
	lacksName := e.Get("git").Is(node.Scalar) || e.Get("path").Is(node.Scalar)
	if (e.Is(node.Map) && !lacksName) || e.Is(node.Null) {
		return d.entries(e)
	}
	d.errorf(e.name.Pos, "upstream must map each name to its keys, as in upstream: {platform: {path: ../architecture}}")
	d.Upstreams = append(d.Upstreams, Upstream{Name: e.name, Problem: new(d.Problems[len(d.Problems)-1])})
	return nil
}

func (d decoder) upstream(e entry) Upstream {
	u := Upstream{Name: e.name}
	if err := CheckUpstreamName(e.name.Text); err != nil {
		d.errorf(e.name.Pos, "%v", err)
		return u
	}
	d.object(e, keys{
		"git":    func(e entry) { u.Git = d.word(e).Text },
		"commit": func(e entry) { u.Commit = strings.ToLower(d.word(e).Text) },
		"path":   func(e entry) { u.Path = strings.ReplaceAll(d.word(e).Text, `\`, "/") },
		"dir":    func(e entry) { u.Dir = d.local(d.word(e)).Text },
	})
	return u
}

func (u Upstream) check() error {
	key := "upstream." + u.Name.Text
	switch {
	case u.Path != "" && (u.Git != "" || u.Commit != ""):
		return fmt.Errorf("%s has path, which stands in place of git and commit; keep one or the other", key)
	case u.Path != "" && !giturl.IsFolder(u.Path):
		return fmt.Errorf("%s.path must be a folder; put a URL under git", key)
	case u.Path != "":
		return nil
	case u.Git == "":
		return fmt.Errorf("%s needs git and commit, or else path", key)
	case u.Commit != "" && !commitID().MatchString(u.Commit):
		return fmt.Errorf("%s.commit must be a commit's hash; delete it, and adrvet sync --update pins the newest", key)
	}
	if err := giturl.Check(u.Git); err != nil {
		return fmt.Errorf("%s.git %w", key, err)
	}
	return nil
}
