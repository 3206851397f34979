package tree

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/parallel"
)

// listWithGit returns nothing if git fails. git takes several times longer to
// find untracked files than to list tracked ones, so it is told where to look.
func listWithGit(root string) Listing {
	out, err := git.Run(root, "ls-files", "-z", "--cached")
	if err != nil {
		return Listing{}
	}
	l := Listing{Files: slices.Compact(git.Fields(out))} // a merge conflict lists a file once for each side
	where := strangers(root, l.Files)
	if len(where) == 0 {
		return l
	}
	const most = 50 // git compares each with every file
	if len(where) > most {
		where = nil
	}
	cmd := git.Command(root, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, where...)...)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if cmd.Run() != nil {
		return Listing{}
	}
	// git only warns about a folder that it cannot open.
	for line := range strings.Lines(stderr.String()) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			dir, reason, _ := strings.Cut(rest, "/': ")
			l.Skipped = append(l.Skipped, Skip{dir, strings.ToLower(strings.TrimSpace(reason))})
		}
	}
	for _, name := range git.Fields(stdout.String()) {
		l.Files = append(l.Files, strings.TrimSuffix(name, "/")) // a nested repository
	}
	slices.Sort(l.Files)
	return l
}

// strangers returns whatever lies in the tracked files' folders and is not tracked.
func strangers(root string, tracked []string) []string {
	dirs := []string{""}
	for i, name := range tracked {
		// The list is sorted, so a folder is new if the file before lay outside it.
		for end := strings.LastIndexByte(name, '/'); end >= 0 && (i == 0 || !strings.HasPrefix(tracked[i-1], name[:end+1])); end = strings.LastIndexByte(name[:end], '/') {
			dirs = append(dirs, name[:end+1])
		}
	}
	found := make([][]string, len(dirs))
	parallel.Each(len(dirs), func(_, i int) {
		names, err := readNames(filepath.Join(root, dirs[i]))
		if err != nil {
			names = []string{"."} // git will say why
		}
		ours := make(map[string]bool, len(names))
		for rest := Below(tracked, path.Clean(dirs[i])); len(rest) > 0; {
			name, _, isDir := strings.Cut(rest[0][len(dirs[i]):], "/")
			ours[name] = true
			if isDir {
				rest = rest[len(Below(rest, dirs[i]+name)):]
			} else {
				rest = rest[1:]
			}
		}
		for _, name := range names {
			if !ours[name] && name != ".git" {
				found[i] = append(found[i], path.Join(dirs[i], name))
			}
		}
	})
	return slices.Concat(found...)
}

func readNames(dir string) ([]string, error) {
	f, err := os.Open(dir + string(filepath.Separator)) // refuses a pipe that stands in the folder's place
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Readdirnames(0)
}
