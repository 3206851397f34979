package lang

import (
	"strings"
	"testing"
)

// In each text, CODE stands in code, NOTE in a comment and TEXT in a literal. ´ stands for a backtick.
var lexerCases = map[string][]string{
	"a.go": {
		"CODE // NOTE\nCODE /* a\nNOTE /* */ CODE",
		"default:// NOTE",
		`"// TEXT \" TEXT \\" CODE`,
		`'"' CODE '\'' CODE '\U0001F600' CODE 'é' "TEXT"`,
		"´\nTEXT\\´ CODE",
		"\"TEXT\nCODE",
	},
	"a.py": {
		"'# TEXT' CODE # NOTE",
		"x = r'\\' TEXT' + CODE",
		"x = 'a\\\nTEXT' + CODE",
		"def f():\n    r\"\"\"NOTE\n\"NOTE\"\n\"\"\"  # NOTE\n    CODE",
		"def f():  # a, b,\n    'NOTE'",
		"# a \\\n'''NOTE'''",
		`class Full(Error): """NOTE"""`,
		`x = """TEXT"""`,
		"f(\n    '''TEXT'''\n    '''TEXT'''\n)",
		"x = \\\n  '''TEXT'''",
		"'''TEXT'''.format(CODE)",
		"x: 'TEXT'",
		`f"TEXT {CODE["TEXT"]!r:#>{CODE}} {{TEXT}} \N{TEXT}" CODE`,
		`F'{CODE:"^9} TEXT {CODE[1:CODE]}' CODE`,
		`rf"\{CODE} \N{CODE}" CODE`,
		"f'''{\n CODE # NOTE\n} TEXT'''",
		`x = 1 if"{TEXT}"else CODE`,
	},
	"a.ts": {
		"´a\\´ TEXT \\${TEXT} \\\\´ CODE",
		"´TEXT ${CODE ? ´/* TEXT ${{a: CODE}.a}´ : '´' /* NOTE } */} // TEXT´ // NOTE",
		"x = /[´/]TEXT/\n// NOTE",
		`x.split(/\/*/); CODE`,
		"a / CODE / b; f(a) / CODE / b; a[0] / CODE / b; a++ / CODE / b; a! / CODE / b; a.in / CODE / b",
		"a /* NOTE */ / CODE / b",
		"f( // NOTE\n /'TEXT/, CODE, '')",
		"return /'TEXT/.test(CODE) || !/'TEXT/ || typeof /'TEXT/",
		"if (f(a)) /'TEXT/.test(CODE)",
		"x = <a>CODE; y = '</a>'",
		"x = a ? b:// NOTE",
	},
	"a.tsx": {
		"x = <p>it's // TEXT {CODE /* NOTE */} /* TEXT</p>; CODE // NOTE isn't",
		"return (\n<>\n<A.B c-d='\\' e=\"\nTEXT\" {...CODE} // NOTE\n/>´TEXT</>) + CODE",
		"x = <ul>{a.map(b => <li key={´${CODE}´}>\"TEXT</li>)} TEXT</ul>; CODE",
		"x = <Table<Row, () => 'TEXT'> a={CODE}>'TEXT</Table>; CODE",
		"f = <T,>(a: T) => CODE; g = <T extends U>(a: T) => CODE; h = <b>'TEXT</b>",
		"interface F { <T>(a: CODE): List<T> } // NOTE",
		"a < CODE; a << CODE > b; f<T>(CODE)",
	},
	"a.vue": {
		"<p>src/* it's CODE</p><!-- NOTE --><script generic=\"T extends A<B>\">\n´\nTEXT´ // NOTE\n</script>// CODE",
		"<script src='a'/>// CODE\n<style>/* NOTE */ a { b: url(https://CODE) }</style>",
		"<script>/* NOTE </script> CODE",
		"<script-list>// CODE",
	},
	"a.astro": {"---\n// NOTE\n---\n// CODE"},
	"a.java": {
		"\"\"\"\n  \"TEXT\" \\\"\"\" // TEXT\n  \"\"\" CODE",
		`'"' CODE '\u0041' CODE "" CODE /* /* NOTE */ CODE`,
	},
	"a.kt": {
		"/* /* NOTE */ NOTE */ CODE",
		`"TEXT ${CODE("TEXT")} \${TEXT}" CODE`,
		`""""TEXT\ ${CODE}"""" CODE`,
		`"""\""" CODE`,
		`$$"${TEXT} $${CODE}"`,
		"fun ´it's \"/*´() = CODE",
	},
	"a.cs": {
		"@\"\nTEXT\"\" TEXT\\\" CODE",
		`@"""TEXT" CODE`,
		`$"TEXT {CODE("TEXT"):0'TEXT} {{TEXT}} {(a ? b : CODE)}" CODE "{TEXT}"`,
		`$@"\{CODE}""TEXT" CODE @$"{CODE}\" CODE`,
		`""""TEXT """ TEXT\"""" CODE "" CODE`,
		`$$"""{TEXT} {{CODE}} {{{CODE}}} TEXT""" CODE`,
		"#region it's /* NOTE\nCODE",
	},
	"a.rs": {
		"/* /* NOTE */ NOTE */ CODE",
		"\"\nTEXT\\\"\" CODE",
		`r"\" CODE br###"a "## TEXT"### CODE r#type CODE`,
		`fn f<'a, 'b>(CODE: &'a str) { '"'; CODE; b'\''; CODE; '\u{1F600}'; 'a: loop { "TEXT" } }`,
	},
	"a.sh": {
		"x=$((1 << bits ))\n# NOTE",
		"echo ${#list} $# CODE",
		"cat <<-'END'\n# TEXT\nEND\n# NOTE",
		"cat <<END\nEND\n# NOTE",
		"cat <<<word\nCODE\nword",
	},
	"a.yaml":     {"a: don't # NOTE isn't", "a: \"CODE\nb: 'TEXT' # NOTE"},
	"a.tf":       {"x = <<END\nlogs/* TEXT\nEND\nCODE"},
	"a.lua":      {"--[[\nNOTE ]] CODE -- NOTE"},
	"a.SQL":      {"-- NOTE"},
	"a.json":     {`// CODE "TEXT"`},
	"Dockerfile": {"ADD https://CODE # NOTE"},
}

func TestLexer(t *testing.T) {
	for file, texts := range lexerCases {
		for _, text := range texts {
			text = strings.ReplaceAll(text, "´", "`")
			s := Of(file).Read(text)
			for at := range len(text) - len("CODE") + 1 {
				want := text[at : at+len("CODE")]
				if got := classify(s, at); (names{"CODE", "NOTE", "TEXT"}).match(want) && got != want {
					t.Errorf("%s: in %q, the %s at %d is read as %s", file, text, want, at, got)
				}
			}
		}
	}
}

func classify(s *Source, at int) string {
	if _, quoted := s.StringAt(at); quoted {
		return "TEXT"
	}
	if s.InComment(at) {
		return "NOTE"
	}
	return "CODE"
}

func TestStringAtGivesWholeLiteral(t *testing.T) {
	const text = "f(`one ${g('two')} three`)"
	const outer = "one ${g('two')} three"
	for word, want := range map[string]string{"one": outer, "two": "two", "three": outer} {
		span, _ := Of("a.ts").Read(text).StringAt(strings.Index(text, word))
		if got := text[span.Start:span.End]; got != want {
			t.Errorf("%s is in %q, want %q", word, got, want)
		}
	}
}

func TestCode(t *testing.T) {
	const (
		text = "x = f'a {b:c}' # d\ny = '''e\n'''\n"
		want = "x = f'  {b: }'    \ny = '''  '''\n"
	)
	if got := Python.Read(text).Code(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRustTests(t *testing.T) {
	// TEST stands in a test, and PROD outside one.
	for _, text := range []string{
		"PROD #[cfg(test)]\nmod tests {\n fn a() { \"\n}\n\"; '}'; } // }\n TEST } PROD",
		"#[cfg(test)] mod tests; PROD",
		"#[cfg( test )] #[allow(a, b)] pub(crate) use a::{b, TEST}; PROD",
		"#[cfg(all(unix, test))] impl<K, V> A<K, V> where K: B, V: C { TEST } PROD",
		"#[cfg(test)] const A: [u8; 2] = TEST; PROD",
		"struct A { #[cfg(test)] a: TEST, PROD: u8, #[cfg(test)] b: TEST } PROD",
		"#[test] fn a() { TEST } PROD #[tokio::test(flavor = \"a\")] async fn b() { TEST }",
		"mod a { #![cfg(test)] fn a() {} TEST } PROD",
		"#![cfg(test)]\nfn a() {} TEST",
		"#[cfg(not(test))] fn a() { PROD } #[cfg(any(test, unix))] fn b() { PROD }",
		"#[cfg(all(any(a, test, b), c))] fn a() { PROD } #[cfg(feature = \"test\")] fn b() { PROD }",
		"#[cfg_attr(test, derive(A))] struct B { PROD }",
		"// #[cfg(test)]\nmod a { PROD }",
	} {
		s := Of("a.rs").Read(text)
		for at := range len(text) {
			isTest, isProduct := strings.HasPrefix(text[at:], "TEST"), strings.HasPrefix(text[at:], "PROD")
			if (isTest || isProduct) && s.InTest(at) != isTest {
				t.Errorf("in %q, InTest(%d) = %v", text, at, !isTest)
			}
		}
	}
}

// FuzzRead requires, in every language, that tokens are in order, and that reading in steps changes nothing.
func FuzzRead(f *testing.F) {
	for _, texts := range lexerCases {
		f.Add(strings.ReplaceAll(strings.Join(texts, "\n"), "´", "`"))
	}
	f.Add("#[cfg(all(test))] mod a { #![test] }")
	languages := map[*Language]bool{unknown: true}
	for _, l := range byExtension {
		languages[l] = true
	}
	f.Fuzz(func(t *testing.T, text string) {
		for l := range languages {
			inSteps := l.Read(text)
			for at := range len(text) {
				if span, ok := inSteps.StringAt(at); ok && (at < span.Start || span.End <= at) {
					t.Fatalf("%s: the literal at %d is %v", l.Name, at, span)
				}
			}
			inSteps.InTest(0)
			if inSteps.Code() != l.Read(text).Code() {
				t.Fatalf("%s: reading in steps gives other code", l.Name)
			}
			end := 0
			for _, token := range inSteps.upTo(len(text)).tokens {
				if token.Start < end || token.End <= token.Start {
					t.Fatalf("%s: %v follows a token that ends at %d", l.Name, token, end)
				}
				end = token.End
			}
		}
	})
}

// BenchmarkHostile reads texts that open what they never close. The speed must not fall with the size.
func BenchmarkHostile(b *testing.B) {
	for _, test := range []struct{ file, unit string }{
		{"a.tsx", "(<a>"}, {"a.tsx", "(<a>{"}, {"a.tsx", "(<a b={"}, {"a.tsx", "(<a<"}, {"a.tsx", "(<a>{(<b>}}"},
		{"a.ts", "`${"}, {"a.ts", "=/["}, {"a.ts", ")/"}, {"a.ts", "/**/!"},
		{"a.py", `f"{`}, {"a.py", `f"{a:{`}, {"a.cs", `$"`}, {"a.cs", `"`}, {"a.kt", "/*"}, {"a.kt", `$"${`},
		{"a.rs", "#[test]"}, {"a.rs", "#["}, {"a.rs", `r#"`}, {"a.rs", "#[cfg(a)],"},
		{"a.sh", "<<a \n"}, {"a.yaml", `\"`}, {"a.vue", "<script "}, {"a.vue", "<script></script>"},
		{"a.vue", "{{"}, {"a.vue", ` :a="b"`}, {"a.svelte", "{"}, {"a.svelte", `a="{`}, {"a.astro", "{<a>"},
	} {
		for size, repeats := range map[string]int{"small": 20_000, "large": 200_000} {
			text := strings.Repeat(test.unit, repeats)
			b.Run(test.file+" "+test.unit+" "+size, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					s := Of(test.file).Read(text)
					s.InComment(len(text))
					s.InTest(0)
				}
			})
		}
	}
}
