package source_test

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/source"
)

func TestAnEditKeepsEveryOtherByte(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for name, test := range map[string]struct{ raw, text, edited string }{
		"UTF-8":                {"é?\n", "é?\n", "éü\n\n"},
		"UTF-8, late":          {long + "é?", long + "é?", long + "éü\n"},
		"UTF-8, marked":        {"\ufeffé?", "é?", "\ufefféü\n"},
		"UTF-8, damaged":       {"\xe9 é?\xff", "\xe9 é?\xff", "\xe9 éü\n\xff"},
		"mixed line ends":      {"a\r\nb\n?\r\n", "a\nb\n?\n", "a\r\nb\nü\r\n\r\n"},
		"CR":                   {"a\r?\r", "a\n?\n", "a\rü\r\r"},
		"Windows-1252":         {"\x93\xe9\r\n?\x80", "“é\n?€", "\x93\xe9\r\n\xfc\r\n\x80"},
		"Windows-1252, unused": {"\x81?\x9d", "\ufffd?\ufffd", "\x81\xfc\n\x9d"},
		"UTF-16LE":             {"\xff\xfe\r\x00\n\x00?\x00", "\n?", "\xff\xfe\r\x00\n\x00\xfc\x00\r\x00\n\x00"},
		"UTF-16BE":             {"\xfe\xff\xd8\x3d\xde\x00\x00?", "😀?", "\xfe\xff\xd8\x3d\xde\x00\x00\xfc\x00\n"},
		"UTF-16, half a pair":  {"\xfe\xff\xd8\x3d\x00?", "\ufffd?", "\xfe\xff\xd8\x3d\x00\xfc\x00\n"},
	} {
		t.Run(name, func(t *testing.T) {
			f := source.Decode("a.md", []byte(test.raw))
			if f.Text != test.text {
				t.Fatalf("reads as %q, want %q", f.Text, test.text)
			}
			at := strings.Index(f.Text, "?")
			edited, err := f.Apply(source.Edit{Start: at, End: at + 1, New: "ü\n"})
			if string(edited) != test.edited {
				t.Errorf("is written as %q, %v; want %q", edited, err, test.edited)
			}
		})
	}
}

func TestAnEditThatWouldDamageIsRefused(t *testing.T) {
	for raw, want := range map[string]string{
		"caf\xe9":        "does not fit the file's encoding",
		"\xff\xfea\x00b": "not well-formed UTF-16",
	} {
		f := source.Decode("a.md", []byte(raw))
		_, err := f.Apply(source.Edit{Start: len(f.Text), End: len(f.Text), New: "→"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", raw, err, want)
		}
	}
}
