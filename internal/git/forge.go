package git

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/giturl"
)

// A Forge is the web site that shows a repository's files. The zero value knows no address.
type Forge struct {
	Project string // the repository's name
	Commit  string
	files   url.URL
	line    string // what comes before a line's number
}

// forges says how each kind lays out its addresses. A host is known by a word of its name.
var forges = []struct{ word, files, line string }{
	{"github", "blob", "L"},
	{"gitlab", "-/blob", "L"},
	{"bitbucket.org", "src", "lines-"}, // Bitbucket Data Center has another layout
	{"codeberg", "src/commit", "L"},
	{"gitea", "src/commit", "L"},
	{"forgejo", "src/commit", "L"},
}

// Origin returns the address of the remote called origin, or "". It may hold credentials.
func Origin(ctx context.Context, dir string) string {
	address, _ := Run(ctx, dir, "config", "--get", "remote.origin.url") // fails if there is none
	return strings.TrimSpace(address)
}

// FindForge returns the forge of the remote called origin, which shows the files below root as they are at HEAD.
func FindForge(ctx context.Context, root string) Forge {
	place, err := Run(ctx, root, "rev-parse", "HEAD", "--show-prefix")
	if err != nil {
		return Forge{}
	}
	commit, folder, _ := strings.Cut(strings.TrimSuffix(place, "\n"), "\n")
	return ForgeAt(Origin(ctx, root), commit, folder)
}

// ForgeAt returns the forge that shows a folder of a commit.
// It keeps only the host and the path of a remote, since the rest may hold a token.
func ForgeAt(remote, commit, folder string) Forge {
	if giturl.IsFolder(remote) {
		return Forge{}
	}
	host, project, _ := strings.Cut(giturl.Identity(remote), "/")
	site := url.URL{Scheme: "https", Host: host}
	switch {
	case strings.HasPrefix(remote, "http://"):
		site.Scheme = "http"
	case !strings.HasPrefix(remote, "https://"):
		site.Host = webHostOf(site.Hostname())
	}
	for _, kind := range forges {
		if strings.Contains(site.Host, kind.word) {
			site.Path = path.Join("/", project, kind.files, commit, folder)
			return Forge{Project: path.Base(path.Join(project, folder)), Commit: commit, files: site, line: kind.line}
		}
	}
	return Forge{}
}

// webHostOf returns the host that shows what one for ssh serves, such as "ssh.github.com" or the alias
// "github.com-work". It returns "" for an alias that does not tell.
func webHostOf(name string) string {
	if label, rest, _ := strings.Cut(name, "."); label == "ssh" || label == "altssh" {
		name = rest
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return ""
	}
	ending, _, _ := strings.Cut(name[dot:], "-")
	return name[:dot] + ending
}

// Address returns where a line of a file is shown, or "". With line 0, it is the whole file or folder.
func (f Forge) Address(file string, line int) string {
	if f.Project == "" {
		return ""
	}
	address := f.files
	address.Path = path.Join(address.Path, file)
	if line > 0 {
		address.Fragment = f.line + strconv.Itoa(line)
		if slices.Contains([]string{".md", ".mdx", ".adoc", ".rst"}, path.Ext(file)) {
			address.RawQuery = "plain=1" // a page that is rendered has no lines
		}
	}
	return address.String()
}
