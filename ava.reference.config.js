export default { files: ["test/reference/**/*.test.js"], timeout: "30m", concurrency: 2 };
