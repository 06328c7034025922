package defaults

func Unimported(term string) string {
	return "https://h/?q=" + term // want `term is not escaped in query value "q"`
}
