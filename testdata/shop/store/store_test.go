package store

func Fixture(title string) string {
	return "https://shop.example/fixture?title=" + title
}
