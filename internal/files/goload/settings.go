package goload

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/progress"
)

// Settings returns the build that the go command would make of a module, given by its folder from the root.
// That follows its toolchain, "go env" and the tags in GOFLAGS.
func Settings(ctx context.Context, root, module string) (build.Context, error) {
	defer progress.Begin(ctx, "waiting for the go command")()
	dir := filepath.Join(root, filepath.FromSlash(module))
	space, err := openWorkspace(dir)
	if err != nil {
		return build.Context{}, err
	}
	defer space.close()

	const format = `{{with context}}{{.GOROOT}}
{{.GOOS}}
{{.GOARCH}}
{{.CgoEnabled}}
{{join .BuildTags " "}}
{{join .ToolTags " "}}
{{join .ReleaseTags " "}}{{end}}`
	args := slices.Concat([]string{"list", "-f", format}, space.flags(), []string{"unsafe"})
	cmd := exec.CommandContext(ctx, "go", args...)
	var said bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, space.env(), &said
	out, err := cmd.Output()
	if err != nil {
		return build.Context{}, refusal(root, cmp.Or(said.String(), err.Error()))
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if len(lines) != strings.Count(format, "\n")+1 {
		return build.Context{}, fmt.Errorf("go list gave %q for its settings; check GOFLAGS", out)
	}
	return build.Context{
		Compiler:    "gc",
		GOROOT:      filepath.Clean(lines[0]),
		GOOS:        lines[1],
		GOARCH:      lines[2],
		CgoEnabled:  lines[3] == "true",
		BuildTags:   strings.Fields(lines[4]),
		ToolTags:    strings.Fields(lines[5]),
		ReleaseTags: strings.Fields(lines[6]),
	}, nil
}

// Standard returns the folder that holds the standard library's packages.
func Standard(ctx context.Context) (string, error) {
	out, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return "", fmt.Errorf("go env: %w", err)
	}
	dir := filepath.Join(strings.TrimSpace(string(out)), "src")
	_, err = os.Stat(filepath.Join(dir, "fmt"))
	return dir, err
}
