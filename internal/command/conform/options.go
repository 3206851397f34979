package conform

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/rewrite/change"
)

// Switch is the environment variable that turns the command off.
const Switch = "ADRVET_CONFORM"

// Enabled reads a value of [Switch].
func Enabled(value string) (bool, error) {
	value = strings.ToLower(value)
	switch value {
	case "", "on", "1", "true", "yes":
		return true, nil
	case "off", "0", "false", "no":
		return false, nil
	}
	return false, fmt.Errorf("%s must be on or off, not %q", Switch, value)
}

// Options are the settings of a run.
type Options struct {
	Timeout  time.Duration // for each check
	Attempts int           // failed runs before it proposes to supersede a record
	GitHub   bool          // keep an issue for each record that does not pass
	Labels   []string      // for a new issue
	Report   string        // where to write a Markdown report, or ""
	Dir      string        // where a relative Report starts
	DryRun   bool          // the run will be planned, and not executed
}

// Validate refuses now what would otherwise fail after a long run.
func (o Options) Validate() error {
	if o.Timeout <= 0 || o.Attempts <= 0 {
		return errors.New("--timeout and --attempts must be more than 0")
	}
	if len(o.Labels) > 0 && !o.GitHub {
		return errors.New("--label needs --github")
	}
	if o.GitHub && !o.DryRun && !onPath("gh") {
		return errors.New("--github needs gh, which is not on the PATH")
	}
	if o.Report == "" {
		return nil
	}
	root, path := o.reportPlace()
	return change.At(root).Rewrite(path, o.replaceReport(""))
}
