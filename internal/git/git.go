// Package git runs the git command.
package git

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Command returns a git command that runs in dir, takes no lock, starts no
// file monitor and fetches nothing.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	args = append([]string{"-c", "core.fsmonitor=false"}, args...)
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_LITERAL_PATHSPECS=1", // a file's name is not a glob
		"LC_ALL=C",                // messages are parsed
	)
	return cmd
}

// Run returns a command's output. Its error carries git's own complaint.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	return pipe(ctx, dir, "", args...)
}

// pipe is Run with text for standard input.
func pipe(ctx context.Context, dir, input string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	stdout.Grow(1 << 20) // a large repository's list of files; what is not used costs nothing
	cmd := Command(ctx, dir, args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err := cmd.Run(); err != nil {
		return "", failure(args[0], stderr.String(), err)
	}
	return stdout.String(), nil
}

// failure prefers the first line of git's complaint to its exit status.
func failure(command, stderr string, err error) error {
	if complaint, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n"); complaint != "" {
		return fmt.Errorf("git %s: %s", command, complaint)
	}
	return fmt.Errorf("git %s: %w", command, err)
}

// Fields splits the output of a command that was given -z.
func Fields(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
