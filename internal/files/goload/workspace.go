package goload

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/files/tree"
)

// A workspace is how the go command is to find a module's dependencies.
type workspace struct {
	file    string // the value of GOWORK
	modFlag string
	scratch string // a folder to remove afterwards, or ""
}

func (w workspace) env() []string {
	return append(os.Environ(), "GOPACKAGESDRIVER=off", "GOWORK="+w.file)
}

// flags overrule GOFLAGS, in which -mod=mod would let go.mod be edited.
func (w workspace) flags() []string {
	return []string{"-mod=" + w.modFlag, "-toolexec=", "-buildvcs=false"}
}

// WorkFile returns the go.work that the go command would use in a folder, or "".
func WorkFile(dir string) string {
	file := os.Getenv("GOWORK")
	if filepath.IsAbs(file) {
		return file
	}
	if top := tree.Nearest(dir, "go.work"); top != "" && (file == "" || file == "auto") {
		return filepath.Join(top, "go.work")
	}
	return ""
}

// openWorkspace uses the go.work around a module if that lists it. Otherwise the module stands alone.
func openWorkspace(module string) (workspace, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return workspace{}, errors.New("there is no go command on the PATH; install Go, or pass --types=false")
	}
	alone := workspace{file: "off", modFlag: modFlag(module)}
	file := WorkFile(module)
	if file == "" {
		return alone, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return alone, err
	}
	work, err := modfile.ParseWork("go.work", data, nil)
	if err != nil {
		return alone, err
	}

	top := filepath.Dir(file)
	listed := slices.ContainsFunc(work.Use, func(use *modfile.Use) bool { return tree.Absolute(top, use.Path) == module })
	switch {
	case !listed:
		return alone, nil
	case modFlag(top) == "vendor":
		return workspace{file: file, modFlag: "vendor"}, nil
	}
	return copyWorkspace(file, work)
}

// copyWorkspace writes a go.work elsewhere, since the go command adds to go.work.sum even under -mod=readonly.
func copyWorkspace(file string, work *modfile.WorkFile) (workspace, error) {
	top := filepath.Dir(file)
	relocate := func(line *modfile.Line, dir string) {
		line.Token[len(line.Token)-1] = modfile.AutoQuote(tree.Absolute(top, dir))
	}
	for _, use := range work.Use {
		relocate(use.Syntax, use.Path)
	}
	for _, replace := range work.Replace {
		if isFolder := replace.New.Version == ""; isFolder {
			relocate(replace.Syntax, replace.New.Path)
		}
	}

	scratch, err := os.MkdirTemp("", "adrvet-work-")
	if err != nil {
		return workspace{}, err
	}
	space := workspace{file: filepath.Join(scratch, "go.work"), modFlag: "readonly", scratch: scratch}
	err = os.WriteFile(space.file, modfile.Format(work.Syntax), 0o600)
	if sums, missing := os.ReadFile(file + ".sum"); err == nil && missing == nil {
		err = os.WriteFile(space.file+".sum", sums, 0o600)
	}
	if err != nil {
		space.close()
	}
	return space, err
}

func (w workspace) close() {
	if w.scratch != "" {
		_ = os.RemoveAll(w.scratch) // the system clears what is left
	}
}

func modFlag(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "vendor", "modules.txt")); err == nil {
		return "vendor"
	}
	return "readonly"
}
