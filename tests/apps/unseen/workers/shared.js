onconnect = ({ ports: [port] }) => {
  port.onmessage = () => {
    fetch('/api/thrown');
    throw new Error('The shared worker broke');
  };
};
