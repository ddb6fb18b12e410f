export default { files: ["test/**/*.test.js", "!test/reference/**"], timeout: "3m" };
