// Package settings changes the defaults, which makes right what is otherwise wrong.
package settings

import (
	"net/http"
	"net/url"

	"github.com/gin-gonic/gin"
	"github.com/go-resty/resty/v2"
	"github.com/gofiber/fiber/v3"
	"github.com/gorilla/mux"
)

func Configure(client *resty.Client, engine *gin.Engine, router *mux.Router) *fiber.App {
	client.SetUnescapeQueryParams(true)
	engine.UseEscapedPath, engine.UnescapePathValues = true, false
	router.UseEncodedPath()
	return fiber.New(fiber.Config{UnescapePath: true})
}

func Resty(r *resty.Request, term, branch string) {
	r.SetQueryParam("q", url.QueryEscape(term))
	r.SetPathParam("branch", url.PathEscape(branch)) // want doubleescape
}

func GinParam(c *gin.Context) (string, error) {
	return url.PathUnescape(c.Param("item"))
}

func GinQuery(c *gin.Context) (string, error) {
	return url.QueryUnescape(c.Query("q")) // want doubledecode
}

func Mux(r *http.Request) (string, error) {
	return url.PathUnescape(mux.Vars(r)["item"])
}

func Fiber(c fiber.Ctx) error {
	return c.Redirect().To("/items/" + url.PathEscape(c.Params("item")))
}
