package defaults

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	"github.com/gorilla/mux"
	"github.com/julienschmidt/httprouter"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	"github.com/valyala/fasthttp"
)

func GinFaulty(c *gin.Context) (string, error) {
	c.Redirect(http.StatusFound, "/items/"+c.Param("item")) // want urlconcat
	c.Header("Location", "/items/"+c.Param("item"))         // want urlconcat
	return url.QueryUnescape(c.Query("q"))                  // want doubledecode
}

func GinParamFaulty(c *gin.Context) (string, error) {
	return url.PathUnescape(c.Param("item")) // want doubledecode
}

func GinCorrect(c *gin.Context) (string, error) {
	c.Redirect(http.StatusFound, "/items/"+url.PathEscape(c.Param("item")))
	return url.QueryUnescape(c.GetHeader("X-Term"))
}

func Echo4Faulty(c echo4.Context) (string, error) {
	return url.QueryUnescape(c.QueryParam("q")) // want doubledecode
}

func Echo4Correct(c echo4.Context) (string, error) {
	c.Redirect(http.StatusFound, "/search?"+c.QueryString())
	return url.PathUnescape(c.Param("item"))
}

func Echo5Faulty(c *echo5.Context) error {
	return c.Redirect(http.StatusFound, "/items/"+c.QueryParam("item")) // want urlconcat
}

func Echo5Correct(c *echo5.Context) (string, error) {
	page, _ := echo5.QueryParam[int](c, "page")
	c.Redirect(http.StatusFound, fmt.Sprint("/items?page=", page))
	return url.PathUnescape(c.Param("item"))
}

// Whether a parameter of chi is encoded varies, so no use of one is reported.
func ChiCorrect(r *http.Request) (string, error) {
	if r.Method == http.MethodGet {
		return url.PathUnescape(r.PathValue("item"))
	}
	return url.PathUnescape(chi.URLParam(r, "item"))
}

func MuxFaulty(r *http.Request, route *mux.Route, name string) (string, error) {
	route.URL("name", url.PathEscape(name)) // want doubleescape
	vars := mux.Vars(r)
	return url.PathUnescape(vars["item"]) // want doubledecode
}

func MuxCorrect(r *http.Request, route *mux.Route) (*url.URL, error) {
	return route.URL("item", mux.Vars(r)["item"])
}

func HTTPRouterFaulty(params httprouter.Params) (string, error) {
	return url.PathUnescape(params.ByName("item")) // want doubledecode
}

func HTTPRouterCorrect(params httprouter.Params) string {
	return "https://example.com/items/" + url.PathEscape(params.ByName("item"))
}

func Fiber2Faulty(c *fiber2.Ctx) (string, error) {
	c.Redirect("/items/" + url.PathEscape(c.Params("item"))) // want doubleescape
	return url.QueryUnescape(c.Query("q"))                   // want doubledecode
}

func Fiber2Correct(c *fiber2.Ctx) (string, error) {
	c.Redirect("/items/" + c.Params("item"))
	c.Redirect("/login?next=" + url.QueryEscape(c.OriginalURL()))
	return url.PathUnescape(c.Params("item"))
}

func Fiber3Faulty(c fiber3.Ctx) (string, error) {
	c.Redirect().To("/items/" + c.Query("item"))                 // want urlconcat
	c.Redirect().To("/items/" + fiber3.Query[string](c, "item")) // want urlconcat
	return url.QueryUnescape(c.Params("item"))                   // want wrongdecode
}

func Fiber3Correct(c fiber3.Ctx) (string, error) {
	c.Redirect().To(fmt.Sprintf("/items/%v", fiber3.Query[int](c, "item")))
	return url.PathUnescape(c.Params("item"))
}

func FasthttpHandlerFaulty(ctx *fasthttp.RequestCtx) (string, error) {
	return url.QueryUnescape(string(ctx.QueryArgs().Peek("q"))) // want doubledecode
}

func FasthttpHandlerCorrect(ctx *fasthttp.RequestCtx) (string, error) {
	ctx.Redirect("https://example.com"+string(ctx.RequestURI()), http.StatusFound)
	return url.PathUnescape(string(ctx.URI().PathOriginal()))
}
