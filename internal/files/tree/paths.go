package tree

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// Within reports whether name is dir or lies below it. Both are clean slash paths.
func Within(name, dir string) bool {
	if dir == "." {
		return true
	}
	rest, ok := strings.CutPrefix(name, dir)
	return ok && (rest == "" || rest[0] == '/')
}

// Enclosing yields each path that a name is [Within], from the name itself up to ".".
func Enclosing(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." && name != "" {
			if !yield(name) {
				return
			}
			name = name[:max(strings.LastIndexByte(name, '/'), 0)]
		}
		yield(".")
	}
}

// Below returns the part of a sorted list that lies below dir.
func Below(files []string, dir string) []string {
	if dir == "." {
		return files
	}
	start, _ := slices.BinarySearch(files, dir+"/")
	end, _ := slices.BinarySearch(files, dir+"0") // '0' follows '/'
	return files[start:end]
}

// ByFolder yields each run of files that share a folder.
func ByFolder(files []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for rest := files; len(rest) > 0; {
			dir, _ := path.Split(rest[0])
			n := 1
			for n < len(rest) && isDirectlyIn(rest[n], dir) {
				n++
			}
			if !yield(path.Clean(dir), rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// isDirectlyIn reports whether a file is in dir itself, which is empty or ends in a slash.
func isDirectlyIn(file, dir string) bool {
	name, ok := strings.CutPrefix(file, dir)
	return ok && !strings.Contains(name, "/")
}

// Relative returns the slash path that leads from dir to file.
func Relative(dir, file string) string {
	rel, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(file))
	if err != nil {
		return file
	}
	return filepath.ToSlash(rel)
}

// SeenFrom returns a path from the root as it is written in an absolute folder. An upstream's is the same anywhere.
func SeenFrom(dir, root, file string) string {
	if upstream, _ := source.Unmounted(file); upstream != "" {
		return file
	}
	return Relative(dir, filepath.Join(root, file))
}

// Absolute returns the name on disk of a path that starts at an absolute folder, unless it is absolute itself.
func Absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
