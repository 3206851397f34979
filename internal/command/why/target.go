package why

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Target is the folder, file or line that is asked about.
type Target struct {
	workspace.Location
	Line int    // from 1; 0 for the whole file or folder
	Name string // the path as the user gave it, for errors
}

// Locate finds the target that each PATH[:LINE] names. They must be in one repository.
func Locate(ws workspace.Workspace, args []string) (targets []Target, err error) {
	for _, arg := range args {
		target, err := locate(ws, arg)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
		if target.Root != targets[0].Root {
			return nil, fmt.Errorf("%s and %s are in different repositories; ask about each in turn", args[0], arg)
		}
	}
	return targets, nil
}

// locate finds one target. Without a line, it need not exist yet.
func locate(ws workspace.Workspace, arg string) (Target, error) {
	name, line, err := splitLine(ws, arg)
	if err != nil {
		return Target{}, err
	}
	at, err := ws.Locate(name)
	if errors.Is(err, fs.ErrNotExist) && line == 0 {
		at, err = locateNew(ws, name)
	}
	if err != nil {
		return Target{}, err
	}
	return Target{Location: at, Line: line, Name: name}, nil
}

// locateNew finds where a path that does not exist would be, from the nearest folder that does.
func locateNew(ws workspace.Workspace, name string) (workspace.Location, error) {
	abs := ws.Abs(name)
	folder := filepath.Dir(abs)
	for !ws.IsDir(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	at, err := ws.Locate(folder)
	at.Path = path.Join(at.Path, tree.Relative(folder, abs))
	at.IsDir = strings.HasSuffix(filepath.ToSlash(name), "/")
	return at, err
}

// withLine matches "main.go:42", and "main.go:42:7:" as pasted from a compiler.
var withLine = lazy.Regexp(`^(?P<path>.+?):(?P<line>\d+)(?::\d+)?:?$`)

// splitLine reads PATH[:LINE]. The line is 0 when there is none.
func splitLine(ws workspace.Workspace, arg string) (name string, line int, err error) {
	if _, err := os.Stat(ws.Abs(arg)); err == nil {
		return arg, 0, nil // any colon is part of the file's name
	}
	pattern := withLine()
	match := pattern.FindStringSubmatch(arg)
	if match == nil {
		return arg, 0, nil
	}
	name = match[pattern.SubexpIndex("path")]
	digits := match[pattern.SubexpIndex("line")]
	line, err = strconv.Atoi(digits)
	if err != nil || line == 0 {
		return "", 0, fmt.Errorf("%s: there is no line %s; lines count from 1", name, digits)
	}
	return name, line, nil
}
