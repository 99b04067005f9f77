onconnect = ({ ports: [port] }) => port.start();
