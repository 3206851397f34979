// Package git runs the git command.
package git

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Command returns a git command that runs in dir, takes no lock and fetches nothing. Its
// answer rests on the repository alone, and not on the user's settings or environment.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", arguments(args)...)
	cmd.Dir = dir
	cmd.Env = environment()
	return cmd
}

// Run returns a command's output. Its error carries git's own complaint.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	out, _, err := pipe(ctx, dir, "", args...)
	return out, err
}

// pipe is Run with text for standard input. It also returns what git said on standard error.
func pipe(ctx context.Context, dir, input string, args ...string) (out, warnings string, err error) {
	var stdout, stderr strings.Builder
	cmd := Command(ctx, dir, args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err := cmd.Run(); err != nil {
		return "", "", failure(args[0], stderr.String(), err)
	}
	return stdout.String(), stderr.String(), nil
}

// failure describes a command that failed. It prefers git's own complaint to the exit status.
func failure(command, stderr string, err error) error {
	for line := range strings.Lines(stderr) {
		line = strings.TrimSpace(line)
		isAside := strings.HasPrefix(line, "warning:") || strings.HasPrefix(line, "hint:")
		if line != "" && !isAside {
			return fmt.Errorf("git %s: %s", command, line)
		}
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
