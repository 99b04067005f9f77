module.exports = [{ test: /\.node$/, use: 'node-loader' }];
